package dev.weft.io;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of one read, in the active mode. It may be passed to another strand, and never waits.
 *
 * @param <T> the type of an item
 */
public final class Received<T> {
    private final @Nullable T item;
    private final @Nullable IOException failure;

    Received(@Nullable T item, @Nullable IOException failure) {
        this.item = item;
        this.failure = failure;
    }

    /**
     * Gives or throws what the read did. Nothing follows null, which is the end of the input, or any exception but the
     * {@link java.net.ProtocolException} for an item that was too long.
     */
    public @Nullable T get() throws IOException {
        if (failure != null) {
            throw failure;
        }
        return item;
    }

    @Override
    public String toString() {
        return failure != null ? failure.toString() : item != null ? "a socket's data" : "the end of a socket's input";
    }
}
