package dev.weft.fiber.internal;

import dev.weft.fiber.Scheduler;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a task that most tasks never need, and its latest timed receive. Used by that task alone. */
final class Extras extends Timeout {
    private @Nullable Alarm alarm;
    private @Nullable Map<Object, @Nullable Object> locals;

    @Nullable
    MountHook hook;

    /** Why it is pinned, if it did not choose to be. Others may read it. */
    volatile Weaving.@Nullable PinCause pinCause;

    /** The depth of calls to {@code Fiber.pinned}. */
    int chosenPins;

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
