package dev.weft.fiber.internal;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Takes an agent dispatcher's duty from a fiber that keeps the thread without waiting in Weft, as one does that wants a
 * pinned fiber's lock. That gives up the dispatcher's order, so it is far more patient than the {@link Watchdog}.
 */
final class Overseer {
    private static final long LOOK_MILLIS = 10;
    private static final int STUCK_LOOKS_IF_BLOCKED = 2;
    private static final int IDLE_LOOKS_BEFORE_SLEEP = 100;

    private final Duty duty;
    private final boolean maySleep;
    private final long warningLooks;
    private final AtomicBoolean awake = new AtomicBoolean();
    private final AtomicInteger adrift = new AtomicInteger();

    // For the timer thread alone.
    private @Nullable Shift shift;
    private int turn;
    private long sameLooks;
    private int blockedLooks;
    private boolean vacant;

    /** @param maySleep false for a dispatcher that polls, whose first turn after a lull should not pay for a timer */
    Overseer(Duty duty, boolean maySleep) {
        this.duty = duty;
        this.maySleep = maySleep;
        warningLooks = Math.max(1, TimeUnit.MILLISECONDS.convert(duty.services.config.stuckWarning()) / LOOK_MILLIS);
    }

    /** Follows the volatile write that begins a turn. */
    void rouse() {
        if (!awake.get() && awake.compareAndSet(false, true)) {
            lookSoon();
        }
    }

    /** A shift that was relieved has ended its turn, or pinned. */
    void returned() {
        adrift.decrementAndGet();
    }

    private void lookSoon() {
        duty.services.startTimer(duty.services.deadlineIn(TimeUnit.MILLISECONDS.toNanos(LOOK_MILLIS)), this::look);
    }

    private void look() {
        Shift holder = duty.holder();
        int now = holder.turn();
        sameLooks = holder == shift && now == turn ? sameLooks + 1 : 0;
        shift = holder;
        turn = now;
        Carrier carrier = holder.inTurn();
        if (carrier == null && maySleep && !vacant && sameLooks > IDLE_LOOKS_BEFORE_SLEEP) {
            awake.set(false);
            if (duty.holder().inTurn() != null) {
                rouse();
            }
            return;
        }
        lookSoon();
        if (vacant) {
            fillVacancy();
        } else if (carrier != null && sameLooks > 0) {
            blockedLooks = carrier.getState() == Thread.State.RUNNABLE ? 0 : blockedLooks + 1;
            relieveIfStuck(holder, carrier);
        } else {
            blockedLooks = 0;
        }
    }

    private void relieveIfStuck(Shift holder, Carrier carrier) {
        Task fiber = carrier.mounted;
        boolean overdue = sameLooks >= warningLooks;
        boolean toRelieve = (overdue || blockedLooks >= STUCK_LOOKS_IF_BLOCKED)
                && !duty.queue.isEmpty()
                && (hasSpare() || duty.queuedShift() != null);
        if (!toRelieve && sameLooks != warningLooks) {
            return;
        }
        int watched = turn;
        // Before the relief, which may well end the turn. Either test below proves that the stack is that turn's.
        StackTraceElement[] stack = carrier.getStackTrace();
        boolean stuck = (toRelieve && tryRelieve(holder)) || (overdue && holder.keepsThreadIn(watched));
        if (stuck && fiber != null) {
            duty.engine.stalls.onFound(
                    fiber, carrier, stack, sameLooks * LOOK_MILLIS, () -> holder.keepsThreadIn(watched));
        }
    }

    private boolean hasSpare() {
        return adrift.get() < duty.services.config.maxSpares();
    }

    /** With no spare left, a pinned fiber can still go on, on its own thread. It may hold what the others want. */
    private boolean tryRelieve(Shift holder) {
        boolean hasSpare = hasSpare();
        Shift pinned = hasSpare ? null : duty.queuedShift();
        if ((!hasSpare && pinned == null) || !holder.tryRelieve(turn)) {
            return false;
        }
        adrift.incrementAndGet();
        if (pinned != null) {
            duty.passTo(pinned);
        } else {
            fillVacancy();
        }
        return true;
    }

    /** If no thread can be had this throws, and the next look tries again. */
    private void fillVacancy() {
        vacant = true;
        duty.passOn();
        vacant = false;
    }
}
