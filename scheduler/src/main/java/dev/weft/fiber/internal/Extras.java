package dev.weft.fiber.internal;

import dev.weft.fiber.Scheduler;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The parts of a task that most tasks never need. Used by that task alone. */
final class Extras {
    /** A timeout this long can afford to be a tick late. */
    private static final long COARSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private @Nullable Alarm alarm;
    private @Nullable Map<Object, @Nullable Object> locals;

    @Nullable
    MountHook hook;

    /** Why it is pinned, if it did not choose to be. Others may read it. */
    volatile Weaving.@Nullable PinCause pinCause;

    /** The depth of calls to {@code Fiber.pinned}. */
    int chosenPins;

    // The latest timeout: its length and the tick that it began in, or with no tick its deadline.
    private long timeout;
    private @Nullable Tick timedFrom;

    /** Gives the earliest that the timeout can be due. A long one does not read the clock. */
    long beginTimeout(Engine engine, long nanos) {
        Tick tick = nanos < COARSE_NANOS ? null : engine.tick();
        if (timedFrom != tick) {
            timedFrom = tick;
        }
        timeout = tick == null ? engine.deadlineIn(nanos) : nanos;
        return tick == null ? timeout : tick.earliestAfter(nanos);
    }

    long endOfTimeout(Engine engine) {
        return timedFrom == null ? timeout : timedFrom.latestAfter(timeout, engine);
    }

    /**
     * Makes sure that the task is nudged no later than the deadline. An alarm stays set when its wait ends, and serves
     * every later wait that it is early enough for; so timeouts that never fire hardly ever touch the timer queue.
     */
    void setAlarm(Task task, long deadline) {
        if (alarm == null || alarm.rung || alarm.deadline > deadline) {
            cancelAlarm();
            alarm = new Alarm(task, deadline);
            alarm.timer = task.engine().startTimer(deadline, alarm);
        }
    }

    void cancelAlarm() {
        if (alarm != null && alarm.timer != null) {
            alarm.timer.cancel();
        }
    }

    Map<Object, @Nullable Object> locals() {
        if (locals == null) {
            locals = new HashMap<>();
        }
        return locals;
    }

    void mounted() {
        if (hook != null) {
            hook.mounted();
        }
    }

    void unmounting() {
        if (hook != null) {
            hook.unmounting();
        }
    }

    private static final class Alarm implements Runnable {
        final Task task;
        final long deadline;
        volatile boolean rung;
        Scheduler.@Nullable Timer timer;

        Alarm(Task task, long deadline) {
            this.task = task;
            this.deadline = deadline;
        }

        @Override
        public void run() {
            rung = true;
            task.nudge();
        }
    }
}
