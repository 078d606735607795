package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Task;
import org.jspecify.annotations.Nullable;

/**
 * A strand that stands in line. Once it is claimed its operation has happened, whatever else befalls it. The loop is the
 * caller's, which saves a frame under each wait:
 *
 * <pre>{@code
 * while (waiter.mustPark()) {
 *     if (!Continuation.suspend()) waiter.block();
 * }
 * boolean claimed = waiter.conclude();
 * }</pre>
 */
public abstract class WaitingStrand extends Waiter implements Blocker {
    protected final Task task;
    protected final long deadline;

    /** What ended the wait early: an interrupt, a kill, or a refusal to pin. */
    private @Nullable Throwable cutShort;

    protected WaitingStrand(Task task, long deadline) {
        this.task = task;
        this.deadline = deadline;
    }

    /** Leaves its lines, each under its lock, so that all that a claimer wrote there is seen. */
    protected abstract void leave();

    /** Whether its wait had no deadline and went undisturbed, so that it can serve for another such. */
    protected final boolean isReusable() {
        return isServed() && deadline == Task.NEVER && cutShort == null;
    }

    public final boolean mustPark() {
        if (isReady() || cutShort != null) {
            return false;
        }
        try {
            task.checkInterrupt();
            if (task.hasPassed(deadline)) {
                return false;
            }
            task.prepareToPark(this, deadline);
            return true;
        } catch (InterruptedException | RuntimeException | Error thrown) {
            cutShort = thrown;
            return false;
        }
    }

    /** For a caller that is woven by hand, has no deadline, and returns at once if this is true. */
    public final boolean trySuspend() {
        task.prepareToPark(this, Task.NEVER);
        return task.trySuspend();
    }

    public final void block() {
        try {
            task.block(deadline);
        } catch (RuntimeException | Error thrown) {
            cutShort = thrown;
        }
    }

    /** Whether it was claimed. If not it is cancelled, and this throws what cut the wait short. */
    public final boolean conclude() throws InterruptedException {
        return (cutShort == null && isServed()) || giveUp();
    }

    private boolean giveUp() throws InterruptedException {
        boolean cancelled = tryCancel();
        leave();
        if (!cancelled) {
            if (cutShort instanceof InterruptedException) {
                Thread.currentThread().interrupt(); // too late to stop this operation, so it is for the next
            }
            return true; // and so is a kill, which stays in force
        }
        if (cutShort instanceof InterruptedException interrupted) {
            throw interrupted;
        }
        if (cutShort instanceof RuntimeException refused) {
            throw refused;
        }
        if (cutShort instanceof Error killed) {
            throw killed;
        }
        return false;
    }

    @Override
    protected final void onServed() {
        task.wake(this);
    }

    @Override
    public boolean isReady() {
        return needsNoWakeUp();
    }
}
