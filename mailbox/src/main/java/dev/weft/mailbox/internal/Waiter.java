package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A strand or a callback that stands in line. One compare-and-set decides whether it is served or gives up, so it can
 * stand in several lines and is served by at most one.
 *
 * <pre>
 * from     to         by
 * WAITING  CANCELLED  itself
 * WAITING  CLAIMED    a line, which then acts for it
 * CLAIMED  SERVED     that line
 * WAITING  SERVED     a line that has nothing left to do for it
 * </pre>
 */
public abstract class Waiter {
    private static final int WAITING = 0;
    private static final int CANCELLED = 1;
    private static final int CLAIMED = 2;
    private static final int SERVED = 3;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);

    private volatile int state;

    protected Waiter() {}

    /** True obliges the caller to act for this waiter and then call {@link #resume()}. */
    public final boolean tryClaim() {
        return STATE.compareAndSet(this, WAITING, CLAIMED);
    }

    public final void resume() {
        state = SERVED;
        onServed();
    }

    /** Claims and resumes in one step. */
    public final boolean tryServe() {
        boolean won = STATE.compareAndSet(this, WAITING, SERVED);
        if (won) {
            onServed();
        }
        return won;
    }

    /** False means that it is too late: the waiter is served, or will be. */
    public final boolean tryCancel() {
        return STATE.compareAndSet(this, WAITING, CANCELLED);
    }

    public final boolean isDecided() {
        return state != WAITING;
    }

    public final boolean isServed() {
        return state == SERVED;
    }

    /** Called at most once, possibly under the line's lock. Must neither wait nor throw. */
    protected abstract void onServed();
}
