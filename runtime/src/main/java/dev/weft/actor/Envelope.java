package dev.weft.actor;

import dev.weft.mailbox.internal.Owner.Loss;
import org.jspecify.annotations.Nullable;

/** A queued message with an attachment. A message that needs none is queued bare. */
class Envelope {
    final Object message;

    /** What an incarnation's filter made of the message before a selective receive skipped it. */
    @Nullable
    Object filtered;

    @Nullable
    Incarnation<?> filteredBy;

    final @Nullable Stamp stamp;

    Envelope(Object message, @Nullable Stamp stamp) {
        this.message = message;
        this.stamp = stamp;
    }

    /** What is queued for a message that is no ask's. */
    static Object ifNeeded(Object message, @Nullable Stamp stamp) {
        return stamp == null ? message : new Envelope(message, stamp);
    }

    /** True if the message has been taken back, so that it is neither received nor a dead letter. */
    boolean isWithdrawn() {
        return false;
    }

    /** The message has left the mailbox for the actor. */
    void onReceived() {}

    /** The message has left the mailbox as a dead letter. */
    void onLost(Loss loss) {}
}
