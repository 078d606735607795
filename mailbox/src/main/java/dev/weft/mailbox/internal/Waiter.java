package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Spin;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A strand or a callback that stands in line. One compare-and-set decides whether it is served or gives up, so it can
 * stand in several lines and is served by at most one. While it is in a {@link Seat}, that compare-and-set is the seat's.
 *
 * <pre>
 * from     to               by
 * WAITING  CANCELLED        itself
 * WAITING  CLAIMED          a line, which then acts for it
 * CLAIMED  SERVED           that line
 * WAITING  SEATED           itself, just before it takes a seat
 * SEATED   WAITING, SERVED  whoever took it out of the seat, or itself if it did not get in
 * SERVED   WAITING          itself, to wait again; so its server reads what it needs first
 * </pre>
 */
public abstract class Waiter {
    private static final int WAITING = 0;
    private static final int CANCELLED = 1;
    private static final int CLAIMED = 2;
    private static final int SERVED = 3;
    private static final int SEATED = 4;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);

    private volatile int state;

    /** These two are set once, and published by the first move to SEATED. */
    private @Nullable Seat seat;

    private @Nullable Object entry;

    protected Waiter() {}

    /** True obliges the caller to act for this waiter and then call {@link #resume()}. */
    public final boolean tryClaim() {
        return STATE.compareAndSet(this, WAITING, CLAIMED);
    }

    public final void resume() {
        state = SERVED;
        onServed();
    }

    final void sitDown(Seat in, Object as) {
        if (entry == null) {
            seat = in;
            entry = as;
        }
        STATE.setRelease(this, SEATED);
    }

    public final void serveUnseated() {
        STATE.setRelease(this, SERVED);
        onServed();
    }

    public final void returnToLine() {
        STATE.setRelease(this, WAITING);
    }

    /** For a waiter that was served, and stands in no line. Joining the next one publishes this. */
    protected final void renew() {
        STATE.setRelease(this, WAITING);
    }

    /** False means that it is too late: the waiter is served, or will be. */
    @SuppressWarnings("NullAway") // one that is seated has a seat
    public final boolean tryCancel() {
        while (settledState() == SEATED) {
            if (seat.tryUnseat(entry)) {
                returnToLine();
            }
        }
        return STATE.compareAndSet(this, WAITING, CANCELLED);
    }

    /** SEATED only if the seat held it during this call. */
    @SuppressWarnings("NullAway")
    private int settledState() {
        int seen = state;
        for (int attempt = 0; seen == SEATED && seat.seated() != entry; attempt++) {
            Spin.pause(attempt);
            seen = state;
        }
        return seen;
    }

    /** For one that stands in a line. */
    public final boolean isDecided() {
        return state != WAITING;
    }

    public final boolean isServed() {
        return state == SERVED;
    }

    /** As {@link #isServed}, for the second look of one that goes idle. */
    public final boolean needsNoWakeUp() {
        return settledState() == SERVED;
    }

    /** Called at most once for each wait, possibly under the line's lock. Must neither wait nor throw. */
    protected abstract void onServed();
}
