package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Whatever a task's next operation must heed. The alerts share a word, so that one read rules them all out. This is a
 * superclass of {@link Task} only to save an object for each.
 */
public abstract class Alerts extends RunState {
    static final int KILLED = 1;

    /** Its mailbox refused a message under {@code THROW}. */
    public static final int OVERFLOWED = 2;

    /** It is an actor that may receive no more. */
    public static final int STOPPING = 4;

    /** It is a restarted actor that has yet to mark the end of the backlog that it inherited. */
    public static final int INHERITED = 8;

    /** It is an actor with a stop somewhere in its mailbox. */
    public static final int STOP_SENT = 16;

    private static final VarHandle WORD = Handles.field(MethodHandles.lookup(), "alerts", int.class);

    private volatile int alerts;
    private boolean shielded;

    Alerts() {}

    /** Raises an alert, and wakes nobody. False if it was raised already. */
    public final boolean raise(int alert) {
        return !isRaised(alert) && ((int) WORD.getAndBitwiseOr(this, alert) & alert) == 0;
    }

    /** For the task itself. False if the alert was not raised. */
    public final boolean lower(int alert) {
        return isRaised(alert) && ((int) WORD.getAndBitwiseAnd(this, ~alert) & alert) != 0;
    }

    public final boolean isRaised(int alert) {
        return (alerts & alert) != 0;
    }

    public final boolean hasAlerts() {
        return alerts != 0;
    }

    public final boolean isKilled() {
        return isRaised(KILLED);
    }

    public final void checkKilled() {
        if (isKilled() && !shielded) {
            throw new KilledError(this);
        }
    }

    /** Runs code that only borrows this task, such as a listener, so that a kill does not cut it short. */
    public final void runShielded(Runnable guest) {
        boolean before = setShielded(true);
        try {
            guest.run();
        } finally {
            shielded = before;
        }
    }

    /** For the task itself, around code that must be able to suspend. Gives what the caller has to set again. */
    public final boolean setShielded(boolean on) {
        boolean before = shielded;
        shielded = on;
        return before;
    }

    public final boolean isShielded() {
        return shielded;
    }

    /** Precedes every park. A kill sets its mark before it interrupts, so the two are read in the opposite order. */
    public final void checkInterrupt() throws InterruptedException {
        boolean interrupted = Thread.interrupted();
        checkKilled();
        if (interrupted) {
            throw new InterruptedException(this + " was interrupted");
        }
    }
}
