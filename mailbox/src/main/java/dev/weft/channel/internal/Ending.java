package dev.weft.channel.internal;

import dev.weft.channel.ChannelClosedException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a channel was closed. */
public record Ending(@Nullable Throwable cause) {
    public static final Ending NORMAL = new Ending(null);

    public static Ending by(Throwable cause) {
        return new Ending(Objects.requireNonNull(cause, "the cause of closing a channel must not be null"));
    }

    /** For a receive that has come to the end. */
    public void throwIfFailed(Object port) {
        if (cause != null) {
            throw toException(port);
        }
    }

    public ChannelClosedException toException(Object port) {
        return new ChannelClosedException(port + " was closed" + (cause == null ? "" : " by " + cause), cause);
    }
}
