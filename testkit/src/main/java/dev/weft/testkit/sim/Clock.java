package dev.weft.testkit.sim;

import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Task;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;

/** The virtual time, and the timers. It is ready while one is due, and fires one in each step, the earliest first. */
final class Clock extends Player {
    private final NavigableSet<Timer> timers = new TreeSet<>();
    private final Stage stage;
    private long now;
    private long serials;

    Clock(Stage stage) {
        super(0);
        this.stage = stage;
    }

    long now() {
        return now;
    }

    Scheduler.Timer start(long deadline, Runnable callback) {
        Timer timer = new Timer(deadline, serials++, callback);
        if (deadline != Task.NEVER) {
            timers.add(timer);
        }
        return timer;
    }

    boolean hasTimers() {
        return !timers.isEmpty();
    }

    boolean isDue() {
        return hasTimers() && timers.first().deadline <= now;
    }

    /** Moves on by so much at most, and no further than to the next timer. */
    void advance(long nanos) {
        now += hasTimers() ? Math.min(nanos, Math.max(0, timers.first().deadline - now)) : nanos;
    }

    void step() {
        advance(Long.MAX_VALUE);
        Objects.requireNonNull(timers.pollFirst()).callback.run();
    }

    @Override
    String name() {
        return "a timer";
    }

    private final class Timer implements Scheduler.Timer, Comparable<Timer> {
        final long deadline;
        final long serial;
        final Runnable callback;

        Timer(long deadline, long serial, Runnable callback) {
            this.deadline = deadline;
            this.serial = serial;
            this.callback = callback;
        }

        @Override
        public void cancel() {
            if (stage.admitsCaller()) {
                timers.remove(this);
            }
        }

        @Override
        public int compareTo(Timer other) {
            return deadline != other.deadline
                    ? Long.compare(deadline, other.deadline)
                    : Long.compare(serial, other.serial);
        }
    }
}
