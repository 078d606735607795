package dev.weft.actor;

import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.Signal;

/** What was posted to an {@link dev.weft.actor.internal.Inbox}. */
final class Note extends Signal {
    final Incarnation<?> recipient;
    final Object message;

    private Note(Incarnation<?> recipient, Object message) {
        this.recipient = recipient;
        this.message = message;
    }

    static void send(Incarnation<?> recipient, Object message) {
        Task.beginEffect();
        recipient.ref.mailbox.signal(new Note(recipient, message));
    }
}
