package dev.weft.actor;

import org.jspecify.annotations.Nullable;

/**
 * A message or a reply that was sent and will never be received.
 *
 * @param message null only for a reply of null
 * @param recipient null only for a reply to an asker that is not an actor of this JVM
 */
public record DeadLetter(@Nullable Object message, @Nullable ActorRef<?> recipient, Reason reason) {
    /** Why it will not be received. Later versions may add reasons. */
    public enum Reason {
        /** The mailbox was full. */
        MAILBOX_FULL,
        /** A newer message took its room. */
        DISPLACED,
        /** The recipient was down, or ended before receiving it. */
        RECIPIENT_DOWN,
        /** The ask was already over. */
        LATE_REPLY,
        /** An event source, a pool or a part of a cluster ended while it was passing this message on. */
        SENDER_DOWN,
        /** The key function of a pool failed on it. */
        UNROUTABLE,
        /** The connection to the recipient's node was lost, or could not be made, before it was written. */
        NODE_DOWN,
        /** Too much was waiting to be written to the recipient's node. */
        OUTBOUND_FULL,
        /** A reply, an event or an entity's message for another node was too large, or of a type that cannot be sent. */
        UNSENDABLE,
        /** It came from another node, and could not be read. In its place stands the exception that says why. */
        UNREADABLE
    }
}
