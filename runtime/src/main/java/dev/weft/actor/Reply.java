package dev.weft.actor;

import dev.weft.actor.AskException.Reason;
import dev.weft.actor.internal.Ask;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Linger;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Timeout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The slot for one reply. The reply, the timeout, the loss of the request and the death of its receiver race for one
 * compare-and-set; the winner tells the asker, and a reply that loses is a dead letter.
 */
class Reply<R extends @Nullable Object> extends Timeout implements Ask<R>, Blocker {
    private static final VarHandle OUTCOME = Handles.field(MethodHandles.lookup(), "outcome", Object.class);
    private static final Object NULL_REPLY = new Object();

    record NoReply(Reason reason, @Nullable Throwable cause) {}

    final Ref<?> target;
    final Task asker;

    /** Whether the target's present incarnation has taken the request. Written by it, and read when it ends. */
    boolean received;

    /** The actor that the target has made the request over to, if any. Only a report reads it. */
    @Nullable
    Ref<?> passedTo;

    /** For an asker that waits, and like the timeout touched by it alone. */
    private boolean hasWaited;

    private volatile @Nullable Object outcome;

    Reply(Ref<?> target, Task asker) {
        this.target = target;
        this.asker = asker;
    }

    @Override
    public final void send(R reply) {
        beginReply(reply);
        if (!tryDecide(reply == null ? NULL_REPLY : reply)) {
            reportLate(reply);
        }
    }

    @Override
    public final void fail(Throwable cause) {
        Objects.requireNonNull(cause, "the cause of a failed reply must not be null");
        beginReply(cause);
        if (!tryDecide(new NoReply(Reason.FAILED, cause))) {
            reportLate(cause);
        }
    }

    private void beginReply(@Nullable Object reply) {
        Task self = Task.beginEffect();
        self.checkKilled();
        self.engine().note(Deed.REPLY, asker, reply);
    }

    final long exactDeadline() {
        return settleDeadline(asker.engine());
    }

    /** Readies the asker's next park. False if the time is up; the clock is not read before the first is prepared. */
    final boolean prepareToWait() throws InterruptedException {
        asker.checkInterrupt();
        if (hasWaited && asker.hasPassed(exactDeadline())) {
            giveUp(Reason.TIMEOUT, null);
            return false;
        }
        prepareToPark();
        return true;
    }

    /** For an asker that is suspending. Until the target has had a turn, nothing that waits for the asker can go on. */
    final void standAside() {
        Task awaited = awaited();
        if (awaited != null) {
            asker.engine().standAsideFor(awaited);
        }
    }

    final void prepareToPark() {
        hasWaited = true;
        asker.prepareToPark(this, earliestDeadline());
    }

    @Override
    public final boolean giveUp(Reason reason, @Nullable Throwable cause) {
        return !isReady() && tryDecide(new NoReply(reason, cause));
    }

    /** For the end of the incarnation that may have taken the request. */
    final void failIfReceived(@Nullable Throwable cause) {
        if (received) {
            giveUp(Reason.TARGET_DIED, cause);
        }
    }

    /** The asker has stopped waiting for another reason. A reply that has come meanwhile is a dead letter. */
    final void abandon() {
        if (!giveUp(Reason.TIMEOUT, null) && !(outcome instanceof NoReply)) {
            reportLate(result());
        }
    }

    private boolean tryDecide(Object decided) {
        if (!OUTCOME.compareAndSet(this, (Object) null, decided)) {
            return false;
        }
        tellAsker();
        return true;
    }

    void tellAsker() {
        asker.wake(this);
        if (!asker.isFiber()) {
            Linger.onFed(Linger.Fed.ASKER);
        }
    }

    final void reportLate(@Nullable Object reply) {
        ActorRef<?> recipient = asker instanceof Incarnation<?> actor ? actor.ref : null;
        target.system.publish(new DeadLetter(reply, recipient, DeadLetter.Reason.LATE_REPLY));
    }

    final @Nullable NoReply noReply() {
        return outcome instanceof NoReply none ? none : null;
    }

    /** Once the ask is over: the reply, or an {@link AskException} with the caller's stack. */
    @SuppressWarnings({"unchecked", "NullAway"}) // null only if the reply was
    final R result() {
        Object decided = outcome;
        if (decided instanceof NoReply none) {
            throw new AskException("ask of " + target + ": " + explain(none.reason()), none.reason(), none.cause());
        }
        return decided == NULL_REPLY ? null : (R) decided;
    }

    private static String explain(Reason reason) {
        return switch (reason) {
            case TARGET_DOWN -> "it is down, and never received the request";
            case MAILBOX_FULL -> "its mailbox is full, and it never received the request";
            case SELF_ASK -> "an actor cannot ask itself, since it cannot answer while it waits";
            case REFUSED -> "the request could not be sent to its node or read there, and it never received it";
            case NODE_DOWN -> "the connection to its node was lost, or could not be made";
            case TIMEOUT -> "timed out; the request may have been handled, or may yet be";
            case TARGET_DIED -> "it received the request, and ended without replying";
            case FAILED -> "it replied with a failure";
        };
    }

    @Override
    public boolean isExpired() {
        return isReady();
    }

    @Override
    public final boolean isReady() {
        return outcome != null;
    }

    @Override
    public final @Nullable Task awaited() {
        return (passedTo != null ? passedTo : target) instanceof LocalRef<?> local ? local.current() : null;
    }

    @Override
    public final String describe() {
        return "a reply from " + (passedTo != null ? passedTo : target);
    }

    @Override
    public final String toString() {
        return "slot for " + describe();
    }
}
