package dev.weft.ring;

import org.jspecify.annotations.Nullable;

/** Tells a producer that the ring takes no more events. No consumer sees an event whose publishing threw this. */
public final class RingClosedException extends IllegalStateException {
    /** Why a ring closed. Later versions may add reasons. */
    public enum Reason {
        /** By {@link Ring#shutdown}. */
        SHUT_DOWN,
        /** By {@link Ring#halt} or {@link Ring#close}. */
        HALTED,
        /** A consumer could not go on. The exception's cause says why. */
        FAILED
    }

    private final Reason reason;

    RingClosedException(String message, Reason reason, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
