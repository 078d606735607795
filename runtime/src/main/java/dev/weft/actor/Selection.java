package dev.weft.actor;

import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.Candidate;
import dev.weft.mailbox.internal.Mailbox;
import dev.weft.mailbox.internal.Signal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Walks a mailbox in order, and leaves in place what it does not consume. A processor may itself receive. */
final class Selection {
    private Selection() {}

    /** A selective receive. Gives null only after the deadline, and only after seeing all that came before it. */
    static <M, T> @Nullable T select(Actor<M, ?> actor, MessageProcessor<M, T> processor, long deadline)
            throws InterruptedException {
        Objects.requireNonNull(processor, "processor");
        Incarnation<M> self = actor.own("receive");
        Mailbox mailbox = self.ref.mailbox;
        Candidate cursor = null;
        Marker timeout = null;
        int passed = 0;
        while (true) {
            if (self.spend(Receiving.COST)) {
                self.switchPoint();
            }
            Candidate candidate = self.takeInHandAfter(cursor);
            if (candidate != null) {
                cursor = candidate;
                T result = offer(actor, candidate, processor);
                if (result != null || (timeout != null && timeout.reached)) {
                    return result;
                }
                if (timeout == null && ++passed % Receiving.DROPS_PER_CLOCK_READ == 0 && self.hasPassed(deadline)) {
                    timeout = Marker.send(self, Marker.Kind.TIMEOUT); // or a flood could keep this walking for ever
                }
            } else if (self.hasPassed(deadline)) {
                return null;
            } else {
                if (deadline == Task.NEVER) {
                    self.checkRoomForMore();
                }
                self.parkUntil(mailbox, deadline);
            }
        }
    }

    private static <M, T> @Nullable T offer(Actor<M, ?> actor, Candidate candidate, MessageProcessor<M, T> processor)
            throws InterruptedException {
        Incarnation<M> self = actor.spawned();
        Object item = candidate.item();
        Object left = null;
        try {
            if (item instanceof Notice notice && notice.isFor(self) && isUnmappedWatch(notice)) {
                left = item;
                return null;
            }
            M message = Receiving.open(actor, item);
            if (message == null) {
                return null;
            }
            T result = processor.process(message);
            if (result == null) {
                left = remembering(self, item, message);
            }
            return result;
        } finally {
            putDown(self, candidate, left);
        }
    }

    private static boolean isUnmappedWatch(Notice notice) {
        return notice.watch != null && notice.watch.mapper == null;
    }

    /** The form in which a skipped item is kept, so that the filter does not see it again. */
    static Object remembering(Incarnation<?> self, Object item, Object filtered) {
        if (item instanceof Signal) {
            return item;
        }
        Envelope envelope = item instanceof Envelope existing ? existing : new Envelope(item, null);
        envelope.filtered = filtered;
        envelope.filteredBy = self;
        self.onSkipped();
        return envelope;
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
                putDown(self, cursor, left);
            }
            if (!(item instanceof Signal) || (item instanceof Marker marker && marker.kind == Marker.Kind.STOP)) {
                return;
            }
        }
    }
}
