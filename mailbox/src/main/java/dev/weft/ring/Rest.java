package dev.weft.ring;

import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Task;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a consumer's driver is woken: by whoever brings an event, through {@link Sleepers}; by an alarm, for a timeout; and
 * by a halt or a close. A driver that is known to poll has no bed, and needs none of that.
 */
final class Rest {
    private final Sleepers sleepers;
    private final Engine engine;
    private final Consumer<Throwable> onBrokenWake;
    private final Sleepers.@Nullable Bed bed;

    private volatile Waker waker = () -> {};
    private Scheduler.@Nullable Timer alarm;
    private volatile boolean alarmIsSet;

    Rest(boolean polls, Sleepers sleepers, Engine engine, Consumer<Throwable> onBrokenWake) {
        this.sleepers = sleepers;
        this.engine = engine;
        this.onBrokenWake = onBrokenWake;
        bed = polls ? null : sleepers.add(this::wake);
    }

    /** Precedes the driver's first look for work. */
    void wakeBy(Waker driver) {
        waker = driver;
    }

    /**
     * Asks to be woken for the next event, and at the deadline. Deadlines never move back, so an alarm that is set is
     * early enough.
     *
     * @return whether the caller owes another look before it pauses
     */
    boolean lieDown(long deadline) {
        if (bed == null) {
            return false;
        }
        if (deadline != Task.NEVER && !alarmIsSet) {
            alarmIsSet = true;
            alarm = engine.startTimer(deadline, this::ringAlarm);
        }
        return bed.lieDown();
    }

    /** Precedes work, so that a wake-up goes to a consumer that is free. */
    void getUp() {
        if (bed != null) {
            bed.getUp();
        }
    }

    private void ringAlarm() {
        alarmIsSet = false;
        wake();
    }

    /** Ends the present pause or the next. Any strand may call it. */
    void wake() {
        try {
            waker.wake();
        } catch (RuntimeException | Error thrown) {
            onBrokenWake.accept(thrown);
        }
    }

    /**
     * Ends a run, and forgets its driver, which may not bear another wake-up. The last one may have been meant for an
     * event, so it is passed on.
     */
    void leave() {
        waker = () -> {};
        if (alarm != null) {
            alarm.cancel();
            alarm = null;
            alarmIsSet = false;
        }
        getUp();
        sleepers.wakeOne();
    }
}
