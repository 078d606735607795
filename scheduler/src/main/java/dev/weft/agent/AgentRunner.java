package dev.weft.agent;

import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Drives an agent on a thread of its own, and pauses through an {@link IdleStrategy} when there is no work.
 * Interrupting that thread makes the agent fail. Safe to share between threads.
 */
public final class AgentRunner extends Life implements AutoCloseable {
    private final Errors errors;
    private final Duration closeTimeout;
    private final AgentLoop loop;

    private AgentRunner(Builder builder) {
        super(builder.agent);
        errors = new Errors(builder.onError);
        closeTimeout = builder.closeTimeout;
        loop = new AgentLoop(this, builder.idle);
    }

    /** Starts a runner with default settings, as {@link Builder#start()} does. */
    public static AgentRunner start(Agent agent, IdleStrategy idle) {
        return builder(agent, idle).start();
    }

    public static Builder builder(Agent agent, IdleStrategy idle) {
        return new Builder(agent, idle);
    }

    @Override
    public void wake() {
        loop.wakeFromPause();
    }

    /**
     * Ends the agent after its present step, and waits for its close hook. If that takes longer than the close timeout,
     * its thread is interrupted. The agent and its error handler may call this too, and then it does not wait. The
     * caller's interrupt is kept for later.
     *
     * @throws IllegalStateException if the agent has not ended after a second timeout either
     */
    @Override
    public void close() {
        end();
        if (Task.current() == loop || awaitClose()) {
            return;
        }
        Log.AGENTS.warn(this + " has not ended " + closeTimeout.toMillis() + " ms after its close, and is interrupted");
        loop.interrupt();
        if (!awaitClose()) {
            throw new IllegalStateException(this + " ignores interrupts and is still running");
        }
    }

    private boolean awaitClose() {
        return Waits.uninterruptibly(() -> awaitEnd(closeTimeout));
    }

    @Override
    void alertDriver() {
        loop.cutPauseShort();
    }

    @Override
    void handle(Life source, Throwable error) {
        errors.handle(this, source, error);
    }

    @Override
    void closed() {
        errors.close();
    }

    /** The settings of a runner. Not safe to share between threads. */
    public static final class Builder {
        private final Agent agent;
        private final IdleStrategy idle;
        private @Nullable AgentErrorHandler onError;
        private @Nullable ThreadFactory threads;
        private @Nullable Scheduler scheduler;
        private Duration closeTimeout = Duration.ofSeconds(5);
        private boolean used;

        private Builder(Agent agent, IdleStrategy idle) {
            this.agent = Objects.requireNonNull(agent, "agent");
            this.idle = Objects.requireNonNull(idle, "idle");
        }

        /** By default errors are logged, and the agent goes on. */
        public Builder onError(AgentErrorHandler handler) {
            onError = Objects.requireNonNull(handler, "handler");
            return this;
        }

        /** By default the thread is a daemon that is named after the agent's role. */
        public Builder threadFactory(ThreadFactory factory) {
            threads = Objects.requireNonNull(factory, "factory");
            return this;
        }

        /** Gives the agent its clock and timers, and ends it when it closes. By default the starter's scheduler. */
        public Builder scheduler(Scheduler owner) {
            scheduler = Objects.requireNonNull(owner, "owner");
            return this;
        }

        /**
         * How long {@link AgentRunner#close()} waits before it interrupts. By default 5 seconds.
         *
         * @throws IllegalArgumentException if it is not positive
         */
        public Builder closeTimeout(Duration timeout) {
            if (timeout.isNegative() || timeout.isZero()) {
                throw new IllegalArgumentException("A close timeout must be positive, but is " + timeout);
            }
            closeTimeout = timeout;
            return this;
        }

        /**
         * Starts the thread, and does not wait for the start hook. If this throws, no hook is run.
         *
         * @throws IllegalArgumentException if the strategy is a parking one that serves another strand
         * @throws IllegalStateException if the scheduler is closed, the factory gives no thread, or this was called before
         */
        public AgentRunner start() {
            if (used) {
                throw new IllegalStateException("This builder has started " + agent.roleName() + " already");
            }
            AgentRunner runner = new AgentRunner(this);
            runner.loop.launch(
                    scheduler != null ? (Engine) scheduler : Task.current().engine(), threads);
            used = true;
            return runner;
        }
    }
}
