package dev.weft.supervision;

import dev.weft.actor.internal.Reported;

/** Carries a child's failed start up through the {@code init()} of each supervisor above it. */
final class FailedStart extends RuntimeException implements Reported {
    private FailedStart(String message, Throwable cause) {
        super(message, cause);
    }

    static FailedStart of(Node child, Throwable cause) {
        return cause instanceof FailedStart deeper ? deeper : new FailedStart(child + " could not start", cause);
    }
}
