package dev.weft.actor;

import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Frames;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Tokens;
import dev.weft.fiber.spi.Continuation;
import dev.weft.mailbox.internal.Signal;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the items of a mailbox into what an actor receives. */
final class Receiving {
    /** In fuel. Far cheaper than a send, so that a consumer keeps up with several producers that take equal turns. */
    static final int COST = 1;

    /** A timed receive looks at the clock after this many messages that came to nothing. */
    static final int DROPS_PER_CLOCK_READ = 16;

    private static final int WITHIN = Tokens.of(Receiving.class, "within(Ldev/weft/actor/Actor;J)Ljava/lang/Object;");
    private static final int UNTIL =
            Tokens.of(Receiving.class, "until(Ldev/weft/actor/Actor;Ljava/lang/Object;JJ)Ljava/lang/Object;");

    private Receiving() {}

    /** An untimed receive, which begins with an item that has been taken already, if any. */
    static <M> M next(Actor<M, ?> actor, @Nullable Object taken) throws InterruptedException {
        Incarnation<M> self = actor.own("receive");
        for (Object item = taken; ; ) {
            if (item != null) {
                markReceived(self, item);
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

    /** A timed receive. Like {@link Actor#receive()} it follows the continuation protocol by hand, to save no frame. */
    @Suspendable
    @SuppressWarnings("unchecked")
    static <M> @Nullable M within(Actor<M, ?> actor, long nanos) throws InterruptedException {
        int mode = Continuation.enter(WITHIN);
        Object item = null;
        if (mode == Continuation.RESUMING && Frames.current().tryResume()) {
            Incarnation<?> self = (Incarnation<?>) Frames.current();
            item = self.take();
            if (item != null && self.tryReceiveAsItIs(item)) {
                return (M) item;
            }
            Continuation.arm(UNTIL, Continuation.FRESH);
            return until((Actor<M, ?>) self.actor(), item, Task.NEVER, self.endOfTimeout());
        }
        if (mode == Continuation.FRESH && nanos > 0) {
            Incarnation<M> self = actor.own("receive");
            if (!self.spend(COST)) {
                item = self.take();
                if (item == null) {
                    self.prepareToParkFor(self.ref.mailbox, nanos);
                }
                if (item == null ? self.trySuspend() : self.tryReceiveAsItIs(item)) {
                    return (M) item;
                }
            }
        }
        if (mode != Continuation.PLAIN) {
            Continuation.arm(UNTIL, mode);
        }
        return until(actor, item, nanos, -1);
    }

    /**
     * The rest of a timed receive, which begins with an item that has been taken already, if any.
     *
     * @param deadline negative if the time is to count from when no message is found
     */
    private static <M> @Nullable M until(Actor<M, ?> actor, @Nullable Object taken, long nanos, long deadline)
            throws InterruptedException {
        Incarnation<M> self = actor.own("receive");
        int dropped = 0;
        boolean late = nanos <= 0;
        for (Object item = taken; ; item = null) {
            if (item == null) {
                if (self.spend(COST)) {
                    self.switchPoint();
                }
                item = self.take();
            }
            if (item != null) {
                markReceived(self, item);
                M message = open(actor, item);
                if (message != null) {
                    return message;
                }
                if (nanos <= 0 || ++dropped % DROPS_PER_CLOCK_READ != 0) {
                    continue;
                }
            }
            if (late) {
                return null;
            } else if (deadline < 0) {
                deadline = self.deadlineIn(nanos);
            } else {
                // One more look follows, or a message that came in time could be missed.
                late = self.hasPassed(deadline);
            }
            if (item == null && !late) {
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
    static void markReceived(Incarnation<?> self, Object item) {
        if (item instanceof Envelope envelope) {
            if (!envelope.isWithdrawn()) {
                self.countMessage();
            }
            envelope.onReceived();
        } else if (item instanceof Notice notice) {
            notice.onReceived();
        } else if (!(item instanceof Signal)) {
            self.countMessage();
        }
    }

    @SuppressWarnings("unchecked") // the result of this actor's filter
    private static <M> @Nullable M openEnvelope(Actor<M, ?> actor, Envelope envelope) {
        if (envelope.stamp != null) {
            actor.spawned().onStamped(envelope.stamp);
        }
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
        Incarnation<M> self = actor.spawned();
        self.noteInHand(message);
        self.engine().note(Deed.RECEIVE, self.ref, message);
        return actor.filterMessage(message);
    }
}
