package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A strand or a callback that stands in line. One compare-and-set decides whether it is served or gives up, so it can
 * stand in several lines and is served by at most one.
 */
public abstract class Waiter {
    private static final VarHandle DECIDED = Handles.field(MethodHandles.lookup(), "decided", boolean.class);

    @SuppressWarnings("UnusedVariable") // through DECIDED
    private volatile boolean decided;

    protected Waiter() {}

    /** True obliges the caller to serve this waiter and then call {@link #resume()}. */
    final boolean tryClaim() {
        return DECIDED.compareAndSet(this, false, true);
    }

    /** False means that it is too late: the waiter is served, or will be. */
    public final boolean tryCancel() {
        return tryClaim();
    }

    /** Called once after a claim, possibly under the line's lock. Must neither wait nor throw. */
    protected abstract void resume();
}
