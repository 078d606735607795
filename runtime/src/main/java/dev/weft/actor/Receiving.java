package dev.weft.actor;

import dev.weft.fiber.Suspendable;
import dev.weft.mailbox.internal.Signal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the items of a mailbox into what an actor receives. */
final class Receiving {
    /** In fuel. Far cheaper than a send, so that a consumer keeps up with several producers that take equal turns. */
    static final int COST = 1;

    /** A timed receive looks at the clock after this many messages that came to nothing. */
    static final int DROPS_PER_CLOCK_READ = 16;

    private Receiving() {}

    /** An untimed receive, which begins with an item that has been taken already, if any. */
    static <M> M next(Actor<M, ?> actor, @Nullable Object taken) throws InterruptedException {
        Incarnation<M> self = actor.own("receive");
        for (Object item = taken; ; ) {
            if (item != null) {
                markReceived(item);
                M message = open(actor, item);
                if (message != null) {
                    return message;
                }
            }
            if (self.spend(COST)) {
                self.switchPoint();
            }
            item = self.take();
            if (item == null) {
                self.checkRoomForMore();
                self.park(self.ref.mailbox);
            }
        }
    }

    /** A timed receive. It reads the clock only when it finds no message. */
    static <M> @Nullable M within(Actor<M, ?> actor, long nanos) throws InterruptedException {
        Incarnation<M> self = actor.own("receive");
        long deadline = -1;
        int dropped = 0;
        while (true) {
            if (self.spend(COST)) {
                self.switchPoint();
            }
            Object item = self.take();
            if (item != null) {
                markReceived(item);
                M message = open(actor, item);
                if (message != null) {
                    return message;
                }
                if (nanos <= 0 || ++dropped % DROPS_PER_CLOCK_READ != 0) {
                    continue;
                }
            }
            if (nanos <= 0 || (deadline >= 0 && self.hasPassed(deadline))) {
                return null;
            }
            if (deadline < 0) {
                deadline = self.deadlineIn(nanos);
            }
            if (item == null) {
                self.parkUntil(self.ref.mailbox, deadline);
            }
        }
    }

    /** Gives the message that an item stands for, or null if there is none. */
    static <M> @Nullable M open(Actor<M, ?> actor, Object item) throws InterruptedException {
        if (item instanceof Envelope envelope) {
            return envelope.isWithdrawn() ? null : openEnvelope(actor, envelope);
        }
        return item instanceof Signal signal ? openSignal(actor, signal) : filter(actor, item);
    }

    /** Tells an item that it has left the mailbox for the actor. */
    static void markReceived(Object item) {
        if (item instanceof Envelope envelope) {
            envelope.onReceived();
        } else if (item instanceof Notice notice) {
            notice.onReceived();
        }
    }

    @SuppressWarnings("unchecked") // the result of this actor's filter
    private static <M> @Nullable M openEnvelope(Actor<M, ?> actor, Envelope envelope) {
        if (envelope.filteredBy != actor.spawned()) {
            return filter(actor, envelope.message);
        }
        actor.spawned().noteInHand(envelope.message);
        return (M) envelope.filtered;
    }

    @Suspendable
    @SuppressWarnings("unchecked")
    private static <M> @Nullable M openSignal(Actor<M, ?> actor, Signal signal) throws InterruptedException {
        Incarnation<M> self = actor.spawned();
        if (signal instanceof Marker marker) {
            if (marker.recipient == self) {
                self.reach(marker);
            }
            return null;
        }
        if (signal instanceof Barrier barrier) {
            barrier.onReached();
            return null;
        }
        if (signal instanceof Note note) {
            return note.recipient == self ? (M) note.message : null;
        }
        Notice notice = (Notice) signal;
        if (!notice.isFor(self)) {
            return null;
        }
        if (!notice.opened) {
            notice.opened = true;
            Function<ExitMessage, ?> mapper = notice.watch == null ? null : notice.watch.mapper;
            Object message = mapper == null ? notice.exit : mapper.apply(notice.exit);
            boolean wantedAsItIs = mapper != null && message instanceof ExitMessage; // the filter would ignore it
            notice.filtered = wantedAsItIs ? message : filter(actor, self.ref.checked(message));
        }
        return (M) notice.filtered;
    }

    private static <M> @Nullable M filter(Actor<M, ?> actor, Object message) {
        actor.spawned().noteInHand(message);
        return actor.filterMessage(message);
    }
}
