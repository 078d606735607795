package dev.weft.channel;

import dev.weft.fiber.Suspendable;
import org.jspecify.annotations.Nullable;

/** A function of a message. It may wait, and so may the kinds that are nested here. */
@FunctionalInterface
public interface Transform<T extends @Nullable Object, R extends @Nullable Object> {
    @Suspendable
    R apply(T message) throws InterruptedException;

    /** A function of two values. */
    @FunctionalInterface
    interface OfTwo<A, B, R> {
        @Suspendable
        R apply(A first, B second) throws InterruptedException;
    }

    /** A function of nothing. */
    @FunctionalInterface
    interface OfNone<R extends @Nullable Object> {
        @Suspendable
        R apply() throws InterruptedException;
    }

    /** Tells whether to keep a message. */
    @FunctionalInterface
    interface Test<T> {
        @Suspendable
        boolean accepts(T message) throws InterruptedException;
    }
}
