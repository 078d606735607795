package dev.weft.actor;

import dev.weft.mailbox.internal.Candidate;
import dev.weft.mailbox.internal.Signal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The receives that leave in place what they do not consume. A processor may itself receive. */
final class Selection {
    private Selection() {}

    /** A selective receive. Gives null only after the deadline, and only after seeing all that came before it. */
    static <M, T> @Nullable T select(Actor<M, ?> actor, MessageProcessor<M, T> processor, long deadline)
            throws InterruptedException {
        Objects.requireNonNull(processor, "processor");
        MailboxCursor<M> cursor = new MailboxCursor<>(actor, true);
        cursor.setDeadline(deadline);
        for (M message = cursor.next(); message != null; message = cursor.next()) {
            boolean skipped = false;
            try {
                T result = processor.process(message);
                if (result != null) {
                    return result;
                }
                skipped = true;
            } finally {
                if (skipped) {
                    cursor.skip();
                } else {
                    cursor.consume();
                }
            }
        }
        return null;
    }

    /**
     * For an actor that waits in an ask: handles the link notices at the front of its mailbox. One that stands behind a
     * message stays there, since that may be among the linked actor's last.
     */
    static <M> void handleLeadingLinkNotices(Actor<M, ?> actor) throws InterruptedException {
        Incarnation<M> self = actor.spawned();
        Candidate cursor = null;
        while ((cursor = self.examineAfter(cursor)) != null) {
            Object item = cursor.item();
            Object left = item;
            try {
                if (item instanceof Notice notice && notice.watch == null) {
                    left = null;
                    left = Receiving.open(actor, notice) == null ? null : item;
                }
            } finally {
                MailboxCursor.putDown(self, cursor, left);
            }
            if (!(item instanceof Signal) || (item instanceof Marker marker && marker.kind == Marker.Kind.STOP)) {
                return;
            }
        }
    }
}
