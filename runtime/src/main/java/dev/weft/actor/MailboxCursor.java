package dev.weft.actor;

import dev.weft.actor.internal.Cursor;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.Candidate;
import dev.weft.mailbox.internal.Signal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The walk through a mailbox, for one selective receive or for a behaviour's whole life. Used by its actor alone. */
final class MailboxCursor<M> implements Cursor<M> {
    private final Actor<M, ?> actor;
    private final Incarnation<M> self;

    /** A selective receive passes over the notices of unmapped watches, and seldom reads the clock on its way. */
    private final boolean selective;

    /** The latest skipped item. It is normally still linked, so the next one is found in one step. */
    private @Nullable Candidate place;

    private @Nullable Candidate inHand;
    private @Nullable M message;
    private long deadline = Task.NEVER;
    private int steps;

    /** Sent once the deadline has passed, so that a flood cannot put the timeout off for ever. */
    private @Nullable Marker timeout;

    MailboxCursor(Actor<M, ?> actor, boolean selective) {
        this.actor = actor;
        this.selective = selective;
        self = actor.own("receive");
    }

    /** The clock is read before the last look at the mailbox, or a message that came in time could be missed. */
    @Override
    public @Nullable M next() throws InterruptedException {
        boolean late = timeout != null;
        while (timeout == null || !timeout.reached) {
            if (self.spend(Receiving.COST)) {
                self.switchPoint();
            }
            if (!late && (!selective || ++steps % Receiving.DROPS_PER_CLOCK_READ == 0)) {
                late = self.hasPassed(deadline);
            }
            inHand = self.takeInHandAfter(place);
            if (inHand != null) {
                if (late && timeout == null) {
                    timeout = Marker.send(self, Marker.Kind.TIMEOUT);
                }
                if (open(inHand.item())) {
                    return message;
                }
            } else if (late) {
                break;
            } else if (self.hasPassed(deadline)) {
                late = true;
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
    private boolean open(Object item) throws InterruptedException {
        if (selective && item instanceof Notice notice && notice.isFor(self) && isUnmappedWatch(notice)) {
            skip();
            return false;
        }
        try {
            message = Receiving.open(actor, item);
            return message != null;
        } finally {
            if (message == null) {
                consume();
            }
        }
    }

    private static boolean isUnmappedWatch(Notice notice) {
        return notice.watch != null && notice.watch.mapper == null;
    }

    @Override
    public void consume() {
        putDown(null);
    }

    @Override
    public void skip() {
        place = Objects.requireNonNull(inHand);
        putDown(remembering(place.item()));
    }

    /** The form in which a skipped item is kept, so that the filter does not see it again. */
    private Object remembering(Object item) {
        if (item instanceof Signal) {
            return item;
        }
        Envelope envelope = item instanceof Envelope existing ? existing : new Envelope(item, null);
        envelope.filtered = message;
        envelope.filteredBy = self;
        self.onSkipped();
        return envelope;
    }

    private void putDown(@Nullable Object left) {
        putDown(self, Objects.requireNonNull(inHand), left);
        inHand = null;
        message = null;
    }

    /** Leaves the candidate in the mailbox as {@code left}, or consumes it if that is null. */
    static void putDown(Incarnation<?> self, Candidate candidate, @Nullable Object left) {
        Object item = candidate.item();
        if (left == null) {
            self.ref.mailbox.consume(candidate);
            Receiving.markReceived(self, item);
            return;
        }
        self.ref.mailbox.skip(candidate, left);
        if (item instanceof Request request) {
            request.reply.received = false;
        }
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
