package dev.weft.supervision;

import org.jspecify.annotations.Nullable;

/** A tree could not start. The cause is what the child's supplier or {@code init()} threw. */
public final class StartException extends RuntimeException {
    StartException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
