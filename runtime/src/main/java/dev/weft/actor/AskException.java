package dev.weft.actor;

import org.jspecify.annotations.Nullable;

/** An ask got no reply. If the target crashed or called {@link ReplyTo#fail}, the cause is its exception. */
public final class AskException extends RuntimeException {
    /** Why there was no reply. Later versions may add reasons, so prefer {@link #neverDelivered()} to a switch. */
    public enum Reason {
        /** Never delivered: the target was down, or went down before it received the request. */
        TARGET_DOWN,
        /** Never delivered: the request was dropped or displaced, or found no room in time. */
        MAILBOX_FULL,
        /** Never delivered: the target is the caller, which cannot answer while it waits. */
        SELF_ASK,
        /** Never delivered: the request could not travel to an entity, or the target's node could not read it. The cause says why. */
        REFUSED,
        /** Outcome unknown: the connection to the target's node was lost, or could not be made. */
        NODE_DOWN,
        /** Outcome unknown: the request may have been handled, or may yet be. */
        TIMEOUT,
        /** Outcome unknown: the target received the request and ended without replying. */
        TARGET_DIED,
        /** The target answered with {@link ReplyTo#fail}, or its reply could not travel between nodes. */
        FAILED;

        /** Whether the request certainly had no effect, so that it is safe to send again. */
        public boolean neverDelivered() {
            return this == TARGET_DOWN || this == MAILBOX_FULL || this == SELF_ASK || this == REFUSED;
        }
    }

    private final Reason reason;

    AskException(String message, Reason reason, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
