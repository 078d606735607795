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
 * from     to       by          the caller then owes
 * PARKED   QUEUED   any waker   a submission to the scheduler
 * QUEUED   MOVING   any thread  the turn; so a task may safely stand in two run queues
 * PARKED   MOVING   any thread  the turn; a hand-off on one carrier skips QUEUED, and so one atomic update
 * MOVING   RUNNING  its thread
 * RUNNING  MOVING   its thread  the next, for a yield. Wakers leave it alone, or it would gain a place for good
 * MOVING   QUEUED   its thread  a submission
 * RUNNING  LEAVING  its thread  a fence, and then one of the next two
 * LEAVING  PARKED   its thread  nothing, having looked once more at what it waits for
 * LEAVING  QUEUED   its thread  a submission
 * RUNNING  DONE     its thread  a fence, and then clearing the thread's flag
 * </pre>
 *
 * Only its own thread moves a task on from MOVING, RUNNING or LEAVING, so those moves are stores. The fence after LEAVING
 * can be the atomic update by which the same thread claims its next task, and a switch then costs only that one; on some
 * processors it orders only volatile reads, so the look begins with one. A waker publishes its cause and then reads the
 * state, and takes LEAVING for PARKED. Whoever is to run the task waits for the few instructions that are left.
 *
 * <p>While a task is mounted its interrupt flag is the thread's; otherwise it is the {@code FLAG} bit of this word. An
 * interrupter sets {@code interrupting} and then reads RUNNING; the thread leaves RUNNING and then reads
 * {@code interrupting}. So the flag is never lost, doubled or left for the next fiber.
 */
abstract class RunState extends Frames {
    private static final int QUEUED = 0;
    private static final int MOVING = 1;
    private static final int RUNNING = 2;
    private static final int LEAVING = 3;
    private static final int PARKED = 4;
    private static final int DONE = 5;
    private static final int FLAG = 8;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);
    private static final VarHandle INTERRUPTING = Handles.field(MethodHandles.lookup(), "interrupting", boolean.class);

    private volatile int state;

    /** A lock that keeps a running task on its thread while another interrupts that. */
    private volatile boolean interrupting;

    /** The thread of the latest turn. Written while MOVING, and published by the move to RUNNING. */
    private @Nullable Thread thread;

    final Thread thread() {
        return Objects.requireNonNull(thread);
    }

    final boolean isParked() {
        return state == PARKED;
    }

    /** Whether a waker owes it a submission. */
    final boolean mayBeParked() {
        int seen = state;
        return seen == PARKED || seen == LEAVING;
    }

    final boolean isMounted() {
        return state == RUNNING;
    }

    final boolean isDone() {
        return state == DONE;
    }

    /** For a task that is submitted. False if it has had its turn meanwhile, and needs no place in a queue. */
    final boolean ensureQueued() {
        int seen = state;
        return seen == PARKED
                ? STATE.compareAndSet(this, PARKED, QUEUED)
                : (seen == LEAVING || (seen & ~FLAG) == QUEUED);
    }

    /** One attempt, which never waits. If it is true, the caller owes a {@link #mount}. */
    final boolean tryClaim() {
        int seen = state;
        return isClaimable(seen) && STATE.compareAndSet(this, seen, MOVING | (seen & FLAG));
    }

    private static boolean isClaimable(int seen) {
        return seen == PARKED || (seen & ~FLAG) == QUEUED;
    }

    /** As {@link #tryClaim}, but false only if another thread has had the turn. The caller must have no task LEAVING. */
    final boolean claim() {
        for (int attempt = 0; !tryClaim(); attempt++) {
            int seen = state;
            if (seen != LEAVING && !isClaimable(seen)) {
                return false;
            }
            Spin.pause(attempt);
        }
        return true;
    }

    final void mount(Thread on) {
        if (thread != on) {
            thread = on; // a store that changes nothing would still pay the collector's barrier
        }
        if (state != MOVING) {
            on.interrupt();
        }
        STATE.setRelease(this, RUNNING);
    }

    final void beginLeaving() {
        STATE.setRelease(this, LEAVING);
    }

    /** Follows the fence. True if it is PARKED; if it has cause to go on, or is interrupted, it is QUEUED. */
    final boolean tryPark(boolean hasCause) {
        int flag = takeFlag();
        boolean parks = flag == 0 && !hasCause;
        STATE.setRelease(this, parks ? PARKED : (QUEUED | flag));
        return parks;
    }

    final void requeue() {
        state = MOVING;
        STATE.setRelease(this, QUEUED | takeFlag());
    }

    final void finish() {
        STATE.setRelease(this, DONE);
    }

    /** Follows the fence. Clears the thread's flag, and gives the bit that stands for it. */
    final int takeFlag() {
        for (int attempt = 0; interrupting; attempt++) {
            Spin.pause(attempt);
        }
        return Thread.interrupted() ? FLAG : 0;
    }

    /** Sets the interrupt flag. True if that queued a parked task. */
    final boolean raiseFlag() {
        for (int attempt = 0; ; attempt++) {
            int seen = state;
            if (seen == DONE || (seen == RUNNING && tryInterruptThread())) {
                return false;
            } else if (isClaimable(seen) && STATE.compareAndSet(this, seen, QUEUED | FLAG)) {
                return seen == PARKED;
            }
            Spin.pause(attempt);
        }
    }

    private boolean tryInterruptThread() {
        if (!INTERRUPTING.compareAndSet(this, false, true)) {
            return false;
        }
        try {
            boolean running = state == RUNNING;
            if (running) {
                thread().interrupt();
            }
            return running;
        } finally {
            interrupting = false;
        }
    }

    /** A snapshot, exact when the task asks about itself, or is parked or queued. */
    final boolean isFlagRaised() {
        int seen = state;
        return (seen == RUNNING || seen == LEAVING) ? thread().isInterrupted() : (seen & FLAG) != 0;
    }
}
