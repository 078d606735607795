package dev.weft.ring;
import dev.weft.ring.internal.Sequencer;
import dev.weft.ring.internal.Sequence;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Spin;
import dev.weft.fiber.internal.Task;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a consumer waits between events. A strategy that polls needs nothing. One that must be woken is woken by whoever
 * brings an event, through {@link Sleepers}; by an alarm, for a timeout; and by a halt or a close.
 */
final class Rest {
    /** A batch of several events, but fewer than this, was taken from right behind a producer that is at work. */
    private static final int CLOSE_BEHIND = 256;

    /** Whether to let such a producer get ahead, since each look at its cache lines stalls it. Spinners want no delay. */
    private final boolean standsBack;

    private final IdleStrategy strategy;
    private final Station station;
    private final Engine engine;
    private final Consumer<Throwable> onBrokenWake;
    private final Sleepers.@Nullable Bed bed;

    private Scheduler.@Nullable Timer alarm;
    private volatile boolean alarmIsSet;

    Rest(IdleStrategy strategy, Station station, Engine engine, Consumer<Throwable> onBrokenWake) {
        this.strategy = strategy;
        this.station = station;
        this.engine = engine;
        this.onBrokenWake = onBrokenWake;
        bed = strategy instanceof IdleStrategy.Wakeable ? station.sleepers().add(this::wake) : null;
        boolean spins = strategy.equals(IdleStrategy.busySpin()) || strategy.equals(IdleStrategy.noOp());
        standsBack = bed == null && !spins && station.maxBatch() >= CLOSE_BEHIND;
    }

    /** Pauses once, if the cycle did no work. Its deadlines never move back, so an alarm that is set is early enough. */
    void idle(int workCount, long deadline) {
        if (standsBack && workCount > 1 && workCount < CLOSE_BEHIND) {
            Spin.standBack();
        }
        if (workCount > 0 || bed == null) {
            strategy.idle(workCount);
            return;
        }
        if (deadline != Task.NEVER && !alarmIsSet) {
            alarmIsSet = true;
            alarm = engine.startTimer(deadline, this::ringAlarm);
        }
        bed.lieDown();
        try {
            if (!station.hasEvent() && !station.isExhausted()) {
                strategy.idle(0);
            }
        } finally {
            bed.getUp();
        }
    }

    private void ringAlarm() {
        alarmIsSet = false;
        wake();
    }

    /** Ends the present pause or the next. Any strand may call it. */
    void wake() {
        if (strategy instanceof IdleStrategy.Wakeable wakeable) {
            try {
                wakeable.wake();
            } catch (RuntimeException | Error thrown) {
                onBrokenWake.accept(thrown);
            }
        }
    }

    /** Ends a run. The wake-up that this consumer last had may have been meant for an event, so it is passed on. */
    void leave() {
        if (alarm != null) {
            alarm.cancel();
            alarm = null;
            alarmIsSet = false;
        }
        station.sleepers().wakeOne();
    }
}
