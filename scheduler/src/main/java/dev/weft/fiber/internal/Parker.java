package dev.weft.fiber.internal;

import dev.weft.fiber.spi.Continuation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a task waits and is woken. It is a superclass of {@link Task} only to save an object for each.
 *
 * <p>All waiting is {@link #park}: go idle, then look again. A fiber goes idle by moving to LEAVING once its frames are
 * saved; a pinned fiber or a thread by setting {@code blocked}. A waker publishes its cause and then reads those two.
 * It writes nothing to a task that is running, so sending to a busy actor costs one read. A park may return without
 * cause, and every caller loops.
 *
 * <p>The volatile fields are written by anyone, and {@code blocker} by the task alone.
 */
public abstract class Parker extends Alerts {
    /** The deadline of a wait that has none. */
    public static final long NEVER = Long.MAX_VALUE;

    private static final VarHandle BLOCKED = Handles.field(MethodHandles.lookup(), "blocked", boolean.class);

    private @Nullable Blocker blocker;
    private volatile boolean blocked;
    private volatile boolean nudged;

    Parker() {}

    public abstract Engine engine();

    private Task task() {
        return (Task) this;
    }

    /** Waits until the blocker may be ready, or this task is nudged or interrupted. */
    public final void park(Blocker awaited) {
        parkUntil(awaited, NEVER);
    }

    /** As {@link #park}, but no longer than until the deadline. */
    public final void parkUntil(Blocker awaited, long deadline) {
        prepareToPark(awaited, deadline);
        if (!Continuation.suspend()) {
            block(deadline);
        }
    }

    /**
     * The first step of a park. The hottest waits take the other two themselves, to save a frame: they call
     * {@link Continuation#suspend()}, and {@link #block} if that refuses.
     */
    public final void prepareToPark(Blocker awaited, long deadline) {
        if (blocker != awaited) {
            blocker = awaited;
        }
        if (deadline != NEVER && task().isFiber()) {
            task().extras().setAlarm(task(), deadline);
        }
    }

    /** As {@link #prepareToPark}, for a timeout that begins now. The park may end before {@link #endOfTimeout}. */
    public final void prepareToParkFor(Blocker awaited, long nanos) {
        Timeout timeout = task().extras();
        timeout.beginTimeout(engine(), nanos);
        prepareToPark(awaited, timeout.earliestDeadline());
    }

    /** The deadline for the latest such timeout. */
    public final long endOfTimeout() {
        return task().extras().settleDeadline(engine());
    }

    /** The last step of a park that could not suspend. */
    public final void block(long deadline) {
        try {
            if (!engine().trySpin(task())) {
                blockThread(deadline);
            }
        } finally {
            blocker = null;
            forgetNudge();
        }
    }

    private void blockThread(long deadline) {
        blocked = true;
        try {
            if (!nudged && !Objects.requireNonNull(blocker).isReady()) {
                engine().block(task(), deadline);
            }
        } finally {
            blocked = false;
        }
    }

    /** The last step of a park that has suspended. The fiber is LEAVING, and its thread has passed a fence since. */
    final void parkAfterFence() {
        if (!tryPark(nudged || Objects.requireNonNull(blocker).isReady())) {
            engine().submit(task());
        }
    }

    /** The same for a thread that has claimed no other task. */
    final void parkSuspended() {
        VarHandle.fullFence();
        parkAfterFence();
    }

    /** For its own thread, on the way into a wait. */
    final boolean hasCauseToGoOn() {
        return Objects.requireNonNull(blocker).isReady()
                || nudged
                || Thread.currentThread().isInterrupted();
    }

    /** The park that a nudge was for has ended. */
    final void forgetNudge() {
        if (nudged) {
            nudged = false;
        }
    }

    final void forgetBlocker() {
        blocker = null;
    }

    /** Ends a park on this blocker, and disturbs no other. */
    public final void wake(Blocker ready) {
        if (mayBeParked()) {
            if (awaits(ready)) {
                engine().submit(task());
            }
        } else if (blocked && awaits(ready)) {
            rouse();
        }
    }

    private boolean awaits(Blocker ready) {
        Blocker awaited = blocker;
        return awaited == ready || (awaited != null && awaited.includes(ready));
    }

    /** Ends the present park, or else the next, whatever it waits for. */
    public final void nudge() {
        nudged = true;
        rouse();
    }

    private void rouse() {
        if (mayBeParked()) {
            engine().submit(task());
        } else if (BLOCKED.compareAndSet(this, true, false)) {
            engine().unblock(task());
        }
    }

    /** For a fiber that has just resumed: what it suspended for. */
    public final Blocker lastBlocker() {
        return Objects.requireNonNull(blocker);
    }

    /** For the task itself: what it last suspended for, unless it has blocked since. */
    public final @Nullable Blocker formerBlocker() {
        return blocker;
    }

    /** A hint: whether this task has a thread and is not waiting. */
    public final boolean isRunning() {
        return isMounted() && !blocked;
    }

    /** What this task is waiting for, if it is waiting. */
    public final @Nullable Blocker waitingFor() {
        return isParked() || blocked ? blocker : null;
    }

    /** Whether this task is waiting on its thread. */
    public final boolean isBlocked() {
        return blocked;
    }

    /** The time on this task's clock after a timeout, or {@link #NEVER} if that is too far to count. */
    public final long deadlineIn(long nanos) {
        return engine().deadlineIn(nanos);
    }

    public final boolean hasPassed(long deadline) {
        return deadline != NEVER && engine().nanoTime() >= deadline;
    }
}
