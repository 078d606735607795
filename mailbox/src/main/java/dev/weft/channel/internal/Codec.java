package dev.weft.channel.internal;

import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** Takes a channel of primitives between its bits and the boxes that its generic methods use. */
public record Codec<T>(ToLongFunction<T> toBits, LongFunction<T> fromBits) {}
