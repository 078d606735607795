package dev.weft.fiber.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;

/** A ForkJoin pool of carriers that replaces each one that pins. */
class CarrierPool extends ForkJoinPool {
    CarrierPool(ForkJoinEngine engine, Carrier.Role role, int size) {
        super(
                size,
                pool -> engine.threads.adopt(role.name().toLowerCase(Locale.ROOT), new Carrier(pool, engine, role)),
                null,
                false,
                size,
                size + engine.config.maxPinned(),
                size,
                pool -> true, // Pins enforces the limit, exactly
                30,
                TimeUnit.SECONDS);
    }

    /** Drops the job if the pool is closed: by then its fibers have ended or were given up. */
    void offer(ForkJoinTask<?> job) {
        try {
            execute(job);
        } catch (RejectedExecutionException e) {
            if (!isShutdown()) {
                throw e;
            }
        }
    }

    /** A hint. */
    boolean hasJobs() {
        return getQueuedTaskCount() > 0 || hasQueuedSubmissions();
    }

    /** Moves the fibers from every carrier's deque to the shared queue. */
    void shareAll(SharedQueue shared) {
        List<ForkJoinTask<?>> jobs = new ArrayList<>();
        drainTasksTo(jobs);
        share(jobs, shared);
    }

    /** The same for the calling carrier's deque. */
    void shareOwn(SharedQueue shared) {
        if (ForkJoinTask.getQueuedTaskCount() > 0) {
            share(Job.takeOwnDeque(), shared);
        }
    }

    /** Whatever is not a fiber, such as a piece of a parallel stream, goes back to the pool. */
    private void share(List<ForkJoinTask<?>> jobs, SharedQueue shared) {
        for (ForkJoinTask<?> job : jobs) {
            if (job instanceof Carrier.Turn turn) {
                shared.add(turn.fiber);
            } else if (job instanceof SharedQueue.Summons summons) {
                offer(summons.successor());
            } else {
                offer(job);
            }
        }
    }
}
