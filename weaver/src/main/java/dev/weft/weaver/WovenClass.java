package dev.weft.weaver;

import java.util.List;

/** The outcome of weaving one class. */
@SuppressWarnings("ArrayRecordComponent") // Handed on once, and never compared.
record WovenClass(byte[] bytes, int wovenMethods, List<Warning> warnings) {}
