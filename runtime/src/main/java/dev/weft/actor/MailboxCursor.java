package dev.weft.actor;

import dev.weft.actor.internal.Cursor;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.Candidate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one kind of {@link Cursor}. Used by its actor alone. */
final class MailboxCursor<M> implements Cursor<M> {
    private final Actor<M, ?> actor;
    private final Incarnation<M> self;

    /** The latest skipped item. It is normally still linked, so the next one is found in one step. */
    private @Nullable Candidate place;

    private @Nullable Candidate inHand;
    private @Nullable M message;
    private long deadline = Task.NEVER;

    /** Sent once the deadline has passed, so that a flood cannot put the timeout off for ever. */
    private @Nullable Marker timeout;

    MailboxCursor(Actor<M, ?> actor) {
        this.actor = actor;
        self = actor.own("receive");
    }

    @Override
    public @Nullable M next() throws InterruptedException {
        while (timeout == null || !timeout.reached) {
            if (self.spend(Receiving.COST)) {
                self.switchPoint();
            }
            boolean late = timeout != null || self.hasPassed(deadline);
            inHand = self.takeInHandAfter(place);
            if (inHand != null) {
                if (late && timeout == null) {
                    timeout = Marker.send(self, Marker.Kind.TIMEOUT);
                }
                if (open(inHand)) {
                    return message;
                }
            } else if (late) {
                break;
            } else {
                if (deadline == Task.NEVER) {
                    self.checkRoomForMore();
                }
                self.parkUntil(self.ref.mailbox, deadline);
            }
        }
        return null;
    }

    /** Consumes an item that comes to no message, or whose filter throws. */
    private boolean open(Candidate candidate) throws InterruptedException {
        try {
            message = Receiving.open(actor, candidate.item());
            return message != null;
        } finally {
            if (message == null) {
                consume();
            }
        }
    }

    @Override
    public void consume() {
        putDown(null);
    }

    @Override
    public void skip() {
        Candidate skipped = Objects.requireNonNull(inHand);
        putDown(Selection.remembering(self, skipped.item(), Objects.requireNonNull(message)));
        place = skipped;
    }

    private void putDown(@Nullable Object left) {
        Selection.putDown(self, Objects.requireNonNull(inHand), left);
        inHand = null;
        message = null;
    }

    @Override
    public void rewind() {
        place = null;
    }

    @Override
    public void setDeadline(long next) {
        deadline = next;
        timeout = null;
    }
}
