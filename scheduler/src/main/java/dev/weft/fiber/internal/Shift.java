package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One thread of an agent dispatcher. Fibers run only on {@link Carrier}s, which are ForkJoin workers, so it is a pool of
 * one.
 *
 * <pre>
 * from      to        by                  the caller then owes
 * BETWEEN   IN_TURN   its thread          a turn of a fiber, or the rest of one that pinned
 * IN_TURN   BETWEEN   its thread
 * IN_TURN   ADRIFT    the overseer        passing the duty on; this shift ends with the turn
 * IN_TURN   PINNED    its thread          passing the duty on
 * ADRIFT    PINNED    its thread
 * PINNED    QUEUED    a waker, or itself  a place in the run queue
 * QUEUED    BETWEEN   the duty's holder   ending its own shift
 * </pre>
 *
 * So a pinned fiber goes on at the place where a suspended one would, and never beside another. The rest of
 * the state word counts turns, so that the overseer relieves only the turn that it has watched. Only its own thread
 * begins a turn, or one that is slow to wake would look blocked in it.
 */
final class Shift extends CarrierPool {
    private static final int BETWEEN = 0;
    private static final int IN_TURN = 1;
    private static final int ADRIFT = 2;
    private static final int PINNED = 3;
    private static final int QUEUED = 4;
    private static final int PHASE = 7;
    private static final int ONE_TURN = 8;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);

    private final Duty duty;
    private volatile int state;
    private volatile @Nullable Carrier carrier;

    Shift(Duty duty) {
        super(duty.services, Carrier.Role.DISPATCHER, 1);
        this.duty = duty;
    }

    static Shift of(Carrier carrier) {
        return (Shift) carrier.getPool();
    }

    void begin() {
        state = in(BETWEEN);
        offer(new Job() {
            @Override
            void run(Carrier on) {
                carrier = on;
                ThreadTasks.bindTo(duty.engine);
                serve(on);
                duty.release(Shift.this);
            }
        });
    }

    private void serve(Carrier on) {
        while (true) {
            Thread.interrupted(); // it would pass to the next fiber, or turn the pauses into a spin
            if (duty.isClosed()) {
                return;
            }
            Object next = duty.queue.poll();
            if (next instanceof Shift waiting && waiting.isQueued()) {
                duty.passTo(waiting);
                return;
            }
            if (next instanceof Task fiber && !tryTurn(fiber, on)) {
                return;
            }
            duty.idle(next == null ? 0 : 1);
        }
    }

    /** False if the duty was lost meanwhile. */
    private boolean tryTurn(Task fiber, Carrier on) {
        beginTurn();
        fiber.runTurn(on);
        on.mounted = null;
        if (tryMove(IN_TURN, BETWEEN)) {
            return true;
        }
        duty.overseer.returned();
        return false;
    }

    private void beginTurn() {
        state = in(IN_TURN) + ONE_TURN;
        duty.overseer.rouse();
    }

    /** Blocks this shift's thread for its fiber, and returns when that is next in the run queue. */
    void pin(Task fiber, long deadline) {
        boolean onDuty = ((int) STATE.getAndSet(this, in(PINNED)) & PHASE) == IN_TURN;
        if (!fiber.isBlocked()) {
            rejoin(); // its waker came too early to do that
        }
        if (onDuty) {
            passOnOrKeep();
        } else {
            duty.overseer.returned();
        }
        while ((state & PHASE) == PINNED && !Thread.currentThread().isInterrupted() && !fiber.hasPassed(deadline)) {
            duty.services.parkThread(fiber, deadline);
        }
        rejoin();
        boolean interrupted = false;
        while (isQueued() && !duty.isClosed()) {
            LockSupport.park(this);
            interrupted |= Thread.interrupted();
        }
        if (!isQueued()) {
            beginTurn();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void passOnOrKeep() {
        try {
            duty.passOn();
        } catch (RuntimeException | Error noThread) {
            beginTurn(); // a place that it has in the run queue is skipped
            throw noThread;
        }
    }

    /** Ends the pin, if there is one, when its place in the run queue comes. */
    void rejoin() {
        if (tryMove(PINNED, QUEUED)) {
            duty.add(this);
        }
    }

    void resume() {
        state = in(BETWEEN);
        LockSupport.unpark(carrier);
    }

    /** The thread, while it runs a fiber and holds the duty. */
    @Nullable
    Carrier inTurn() {
        return (state & PHASE) == IN_TURN ? carrier : null;
    }

    boolean isQueued() {
        return (state & PHASE) == QUEUED;
    }

    /** Changes with each turn. */
    int turn() {
        return state & ~PHASE;
    }

    /** Whether that turn goes on, with or without the duty. */
    boolean keepsThreadIn(int turn) {
        int seen = state;
        return seen == (turn | IN_TURN) || (seen == (turn | ADRIFT) && carrier != null && carrier.mounted != null);
    }

    boolean tryRelieve(int turn) {
        return STATE.compareAndSet(this, turn | IN_TURN, turn | ADRIFT);
    }

    private boolean tryMove(int from, int to) {
        int turn = turn();
        return STATE.compareAndSet(this, turn | from, turn | to);
    }

    private int in(int phase) {
        return turn() | phase;
    }
}
