package dev.weft.actor;

import org.jspecify.annotations.Nullable;

/**
 * A message or a reply that was sent and will never be received.
 *
 * @param message null only for a late reply of null
 * @param recipient null only for a late reply to an asker that is not an actor
 */
public record DeadLetter(@Nullable Object message, @Nullable ActorRef<?> recipient, Reason reason) {
    /** Why it will not be received. */
    public enum Reason {
        /** The mailbox was full. */
        MAILBOX_FULL,
        /** A newer message took its room. */
        DISPLACED,
        /** The recipient was down, or ended before receiving it. */
        RECIPIENT_DOWN,
        /** The ask was already over. */
        LATE_REPLY,
        /** An event source or a pool ended while it was passing this message on. */
        SENDER_DOWN,
        /** The key function of a pool failed on it. */
        UNROUTABLE
    }
}
