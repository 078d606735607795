package dev.weft.supervision;

import dev.weft.fiber.internal.Task;
import dev.weft.supervision.SupervisorActor.Step;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The shutdown times of the children that a supervisor is stopping without waiting for them. One timer serves all. It
 * stays set when a child ends in time, so that a run of such stops hardly ever wakes the timers' thread.
 */
final class Deadlines<S extends SupervisorActor<S>> implements Step<S> {
    record Due(Node node, long deadline, long serial) {}

    private final NavigableSet<Due> pending =
            new TreeSet<>(Comparator.comparingLong(Due::deadline).thenComparingLong(Due::serial));
    private long added;
    private long timerSetFor = Task.NEVER;

    /** Kills the actor in this node when its shutdown time is over, unless the result is cancelled first. */
    Due add(S supervisor, Node node) {
        Due due = new Due(node, Stopping.deadlineOf(node), added++);
        pending.add(due);
        setTimer(supervisor, due.deadline);
        return due;
    }

    void cancel(Due due) {
        pending.remove(due);
    }

    private void setTimer(S supervisor, long deadline) {
        if (deadline < timerSetFor) {
            timerSetFor = deadline;
            long left = Math.max(0, deadline - Task.current().engine().nanoTime());
            supervisor.startTimer(this, this, Duration.ofNanos(left));
        }
    }

    @Override
    public void runIn(S supervisor) {
        timerSetFor = Task.NEVER;
        while (!pending.isEmpty()) {
            Due first = pending.first();
            if (!Task.current().hasPassed(first.deadline)) {
                setTimer(supervisor, first.deadline);
                return;
            }
            cancel(first);
            Stopping.killOverdue(first.node);
            SupervisorActor.pace();
        }
    }
}
