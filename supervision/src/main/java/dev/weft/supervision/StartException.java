package dev.weft.supervision;

import org.jspecify.annotations.Nullable;

/** A tree or a child could not start. The cause is what the child's supplier or {@code init()} threw. */
public final class StartException extends RuntimeException {
    StartException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    static StartException of(Node node, Throwable failure) {
        FailedStart failed = FailedStart.of(node, failure);
        return new StartException(String.valueOf(failed.getMessage()), failed.getCause());
    }
}
