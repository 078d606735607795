package dev.weft.fiber.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;

/**
 * A piece of the scheduler's work in a {@link CarrierPool}. Nobody joins it, so it never pays for completing.
 *
 * <p>Each is offered only once. A ForkJoin thief claims a job by its identity in a slot, and then sets the queue's base.
 * If it stalls until the same job stands in that slot a lap later, it sets the base back and ruins the queue.
 */
abstract class Job extends ForkJoinTask<@Nullable Void> {
    abstract void run(Carrier carrier);

    /** Empties the calling carrier's deque, newest first. */
    static List<ForkJoinTask<?>> takeOwnDeque() {
        List<ForkJoinTask<?>> jobs = new ArrayList<>();
        for (ForkJoinTask<?> job = pollNextLocalTask(); job != null; job = pollNextLocalTask()) {
            jobs.add(job);
        }
        return jobs;
    }

    @Override
    protected final boolean exec() {
        run((Carrier) Thread.currentThread());
        return false;
    }

    @Override
    public final @Nullable Void getRawResult() {
        return null;
    }

    @Override
    protected final void setRawResult(@Nullable Void value) {}
}
