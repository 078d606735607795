package dev.weft.channel;

import org.jspecify.annotations.Nullable;

/**
 * Thrown by a send to a closed channel, and by a receive after the last message if the channel was closed with a cause or
 * holds primitives. It carries that cause.
 */
public final class ChannelClosedException extends IllegalStateException {
    public ChannelClosedException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
