package dev.weft.fiber;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.internal.AgentEngine;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.ForkJoinEngine;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.random.RandomGenerator;

/**
 * Runs strands, and is their only source of time, timers and randomness. Safe to share between threads. Only
 * {@link #close()} waits.
 */
public sealed interface Scheduler extends AutoCloseable permits Engine {
    /** A new work-stealing scheduler with default settings. Its threads are daemons, started when first needed. */
    static Scheduler forkJoin(String name) {
        return forkJoin(name, SchedulerConfig.defaults());
    }

    /** As {@link #forkJoin(String)}, with the given settings. */
    static Scheduler forkJoin(String name, SchedulerConfig config) {
        Engine callers = Task.current().engine();
        return callers.isSimulated() ? callers : new ForkJoinEngine(name, config);
    }

    /**
     * A new scheduler that runs its fibers on one dedicated daemon thread, in the order in which they became runnable.
     * When none is, the thread pauses through the strategy; only a {@link IdleStrategy.Wakeable} one is ever woken.
     *
     * <p>A fiber that blocks the thread outside Weft for some 30 ms, or computes until it is reported as stuck, keeps that
     * thread. The others go on beside it, on a new one.
     *
     * @throws IllegalArgumentException if the strategy is a parking one that serves another strand
     */
    static Scheduler agentDispatcher(String name, IdleStrategy idle) {
        return agentDispatcher(name, idle, SchedulerConfig.defaults());
    }

    /** As {@link #agentDispatcher(String, IdleStrategy)}, with the given settings, other than the number of carriers. */
    static Scheduler agentDispatcher(String name, IdleStrategy idle, SchedulerConfig config) {
        Engine callers = Task.current().engine();
        return callers.isSimulated() ? callers : AgentEngine.start(name, idle, config);
    }

    /** Nanoseconds since this scheduler was made. */
    long nanoTime();

    /** Random numbers for the calling strand. Ask again after each wait. */
    RandomGenerator random();

    /**
     * Runs an action in a fiber of its own after a delay. What the action throws is logged.
     *
     * @throws IllegalStateException if this scheduler is closed
     */
    Timer schedule(Duration delay, Runnable action);

    /**
     * How many times a fiber has had to wait where it could not suspend, whether it then pinned or was refused. Waits inside
     * {@link Fiber#pinned} do not count.
     */
    long pinCount();

    /**
     * Kills the strands that are still running, drops the timers and ends every thread. It blocks the caller's thread
     * for that, even if interrupted, but leaves what shows no sign of ending for two seconds. It may be called again.
     *
     * @throws IllegalStateException if called by one of this scheduler's own strands, or on the default scheduler
     */
    @Override
    void close();

    /** An action that is due later. Safe to share between threads, and not for users to implement. */
    interface Timer {
        /** Withdraws the action, unless it has begun. It does not wait for one that has. */
        void cancel();
    }
}
