package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A task's state word: where the task is, and where its interrupt flag is. It begins as QUEUED, and its starter owes the
 * submission.
 *
 * <pre>
 * from          to             by            the caller then owes
 * RUNNING       QUEUED         its thread    a submission to the scheduler
 * PARKED        QUEUED         any waker     the same
 * QUEUED        MOUNTING       any thread    the turn; so a task may safely stand in two run queues
 * PARKED        MOUNTING       any thread    the turn; a hand-off on one carrier skips QUEUED, and so one atomic update
 * MOUNTING      RUNNING        its thread
 * RUNNING       PARKED         its thread    a second look at what it waits for
 * RUNNING       DONE           its thread
 * RUNNING       INTERRUPTING   interrupter   an interrupt of the thread, which cannot unmount meanwhile
 * INTERRUPTING  INTERRUPTED    interrupter
 * INTERRUPTED   RUNNING        its thread    a look at the thread's flag before unmounting
 * </pre>
 *
 * While a task is mounted its interrupt flag is the thread's; otherwise it is the {@code FLAG} bit of this word. It
 * moves inside the mounting and unmounting transitions, so it is never lost, doubled or left for the next fiber.
 */
abstract class RunState extends Frames {
    private static final int QUEUED = 0;
    private static final int MOUNTING = 1;
    private static final int RUNNING = 2;
    private static final int INTERRUPTING = 3;
    private static final int INTERRUPTED = 4;
    private static final int PARKED = 5;
    private static final int DONE = 6;
    private static final int FLAG = 8;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);

    private volatile int state;

    /** The thread of the latest turn. Written while MOUNTING, and published by the move to RUNNING. */
    private @Nullable Thread thread;

    final Thread thread() {
        return Objects.requireNonNull(thread);
    }

    final boolean isParked() {
        return state == PARKED;
    }

    final boolean isMounted() {
        return isMounted(state);
    }

    private static boolean isMounted(int seen) {
        return seen == RUNNING || seen == INTERRUPTING || seen == INTERRUPTED;
    }

    final boolean isDone() {
        return state == DONE;
    }

    final boolean tryQueue() {
        return STATE.compareAndSet(this, PARKED, QUEUED);
    }

    /** For a task that leaves a run-next slot. False if it has had its turn meanwhile, and needs no place in a queue. */
    final boolean ensureQueued() {
        return (state & ~FLAG) == QUEUED || tryQueue();
    }

    final boolean tryMount(Thread on) {
        int seen;
        do {
            seen = state;
            if ((seen & ~FLAG) != QUEUED && seen != PARKED) {
                return false;
            }
        } while (!STATE.compareAndSet(this, seen, MOUNTING));
        if (thread != on) {
            thread = on; // a store that changes nothing would still pay the collector's barrier
        }
        if ((seen & FLAG) != 0) {
            on.interrupt();
        }
        STATE.setRelease(this, RUNNING);
        return true;
    }

    /** Unmounts to PARKED, unless the task is interrupted: then it is QUEUED, and the result is false. */
    final boolean tryPark() {
        return !unmount(PARKED, QUEUED | FLAG);
    }

    final void requeue() {
        unmount(QUEUED, QUEUED | FLAG);
    }

    final void finish() {
        unmount(DONE, DONE);
    }

    private boolean unmount(int next, int nextIfInterrupted) {
        boolean interrupted = Thread.interrupted();
        for (int attempt = 0; !STATE.compareAndSet(this, RUNNING, interrupted ? nextIfInterrupted : next); attempt++) {
            if (!STATE.compareAndSet(this, INTERRUPTED, RUNNING)) {
                Spin.pause(attempt);
            }
            interrupted |= Thread.interrupted();
        }
        return interrupted;
    }

    /** Sets the interrupt flag. True if that queued a parked task. */
    final boolean raiseFlag() {
        for (int attempt = 0; ; attempt++) {
            int seen = state;
            if (seen == RUNNING || seen == INTERRUPTED) {
                if (STATE.compareAndSet(this, seen, INTERRUPTING)) {
                    try {
                        thread().interrupt();
                    } finally {
                        state = INTERRUPTED;
                    }
                    return false;
                }
            } else if (seen == MOUNTING || seen == INTERRUPTING) {
                Spin.pause(attempt);
            } else if (seen == DONE) {
                return false;
            } else if (STATE.compareAndSet(this, seen, (seen == PARKED ? QUEUED : seen) | FLAG)) {
                return seen == PARKED;
            }
        }
    }

    /** A snapshot, exact when the task asks about itself or is not running. */
    final boolean isFlagRaised() {
        int seen = state;
        return isMounted(seen) ? thread().isInterrupted() : (seen & FLAG) != 0;
    }
}
