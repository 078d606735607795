package dev.weft.actor;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Log;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A set of actors that share names and dead letters, and are closed together. Safe to share between threads. Only
 * {@link #close()} waits.
 */
public sealed interface ActorSystem extends AutoCloseable permits LocalSystem {
    /** A system with default settings and a scheduler of its own. It keeps the JVM alive until it is closed. */
    static ActorSystem create(String name) {
        return builder(name).build();
    }

    /** Begins a system with other settings. The name is for logs, threads and statistics. */
    static Builder builder(String name) {
        return new Builder(name);
    }

    String name();

    /** Where this system's actors run unless told otherwise, and their source of time and randomness. */
    Scheduler scheduler();

    /**
     * Starts an actor on a fiber or, if its class is not woven, on a thread. It does not wait for {@code init()}.
     *
     * @throws IllegalStateException if the actor was spawned before, if this system is closing, or if it
     *     {@linkplain Builder#refuseUnwoven refuses} the actor
     */
    <M> ActorRef<M> spawn(Actor<M, ?> actor);

    /** As {@link #spawn(Actor)}, on another scheduler. */
    <M> ActorRef<M> spawn(Actor<M, ?> actor, Scheduler scheduler);

    /** As {@link #spawn(Actor)}, on a platform thread of its own. */
    <M> ActorRef<M> spawnThread(Actor<M, ?> actor);

    /** The live actor that has {@linkplain Actor#register registered} this name. Its message type is not checked. */
    <M> Optional<ActorRef<M>> lookup(String name);

    /**
     * Adds a listener. It is called by whichever strand or timer gave the message up, perhaps by several at once, so it
     * should be quick; a wait inside it pins. The first thing that it throws is logged. A dead letter that it causes itself
     * goes to the other listeners only.
     */
    void onDeadLetter(Consumer<DeadLetter> listener);

    /** What each actor is doing. It stops none of them and never waits, so it works when all else hangs. */
    Dump dump();

    /** The present figures. It looks at each live actor, and never waits. */
    Statistics statistics();

    /** Whether closing has finished. */
    boolean isClosed();

    /**
     * Stops the unsupervised actors, then the trees in reverse start order, kills what outstays its deadline, and ends
     * every thread. Waits for all that, even if interrupted, unless the caller is among what is being ended.
     */
    @Override
    @Suspendable
    void close();

    /**
     * The settings of a new system. Not safe to share between threads. A time that is negative, or a value below its
     * stated least, is refused with {@link IllegalArgumentException}.
     */
    final class Builder {
        final String name;

        @Nullable
        Scheduler scheduler;

        SchedulerConfig schedulerConfig = SchedulerConfig.defaults();
        Duration stopTimeout = Duration.ofSeconds(5);
        Duration treeStopTimeout = Duration.ofSeconds(30);
        Duration killGrace = Duration.ofSeconds(2);
        int ioDispatchers = 1;
        Supplier<? extends IdleStrategy> ioIdle = IdleStrategy::parking;
        boolean refuseUnwoven;
        boolean closeOnShutdown;
        boolean jmx;
        final Map<String, ContextPropagator<?>> propagators = new LinkedHashMap<>();

        private Builder(String name) {
            this.name = Objects.requireNonNull(name, "the name of a system must not be null");
        }

        /** Runs on an existing scheduler, which closing the system leaves open. */
        public Builder scheduler(Scheduler scheduler) {
            this.scheduler = Objects.requireNonNull(scheduler, "scheduler");
            return this;
        }

        /** Runs on a scheduler of the system's own, with these settings. */
        public Builder scheduler(SchedulerConfig config) {
            schedulerConfig = Objects.requireNonNull(config, "config");
            scheduler = null;
            return this;
        }

        /** How long closing lets the unsupervised actors finish before it kills them. The default is 5 seconds. */
        public Builder stopTimeout(Duration timeout) {
            stopTimeout = notNegative("stopTimeout", timeout);
            return this;
        }

        /** The same for each supervision tree as a whole. The default is 30 seconds. */
        public Builder treeStopTimeout(Duration timeout) {
            treeStopTimeout = notNegative("treeStopTimeout", timeout);
            return this;
        }

        /** How long a killed actor may run on before it is declared dead. At least 1 ms; the default is 2 seconds. */
        public Builder killGrace(Duration grace) {
            if (grace.compareTo(Duration.ofMillis(1)) < 0) {
                throw new IllegalArgumentException("killGrace must be at least 1 ms, but is " + grace);
            }
            killGrace = grace;
            return this;
        }

        /** How many threads share the system's sockets: at least 1, the default. Each starts when first needed. */
        public Builder ioDispatchers(int count) {
            if (count < 1) {
                throw new IllegalArgumentException("ioDispatchers must be at least 1, but is " + count);
            }
            ioDispatchers = count;
            return this;
        }

        /**
         * Has each I/O dispatcher poll its sockets, and pause through a strategy of its own. By default, and under any
         * strategy that {@linkplain IdleStrategy.Wakeable needs waking}, it blocks in its selector instead.
         */
        public Builder ioIdleStrategy(Supplier<? extends IdleStrategy> strategies) {
            ioIdle = Objects.requireNonNull(strategies, "strategies");
            return this;
        }

        /** Makes the spawn of an actor that is not woven throw, where it would get a thread. */
        public Builder refuseUnwoven() {
            refuseUnwoven = true;
            return this;
        }

        /** Closes the system when the JVM shuts down, as on SIGTERM, and holds the shutdown up until it is closed. */
        public Builder closeOnShutdown() {
            closeOnShutdown = true;
            return this;
        }

        /** Shows the system in the platform's MBean server, as an {@link ActorSystemMXBean}, until it is closed. */
        public Builder jmx() {
            jmx = true;
            return this;
        }

        /**
         * Has a value follow the messages to this system's actors. Propagators are called in the order in which they were added.
         *
         * @param name matches it with that of another node
         * @throws IllegalArgumentException if another has the name
         */
        public Builder propagate(String name, ContextPropagator<?> propagator) {
            Objects.requireNonNull(propagator, "propagator");
            if (propagators.putIfAbsent(Objects.requireNonNull(name, "name"), propagator) != null) {
                throw new IllegalArgumentException("there is already a propagator named " + Log.quote(name));
            }
            return this;
        }

        /**
         * A system that keeps the JVM alive until it is closed.
         *
         * @throws IllegalStateException if it is to be shown in JMX, and another of its name is
         */
        public ActorSystem build() {
            return LocalSystem.create(this);
        }

        private static Duration notNegative(String setting, Duration value) {
            if (value.isNegative()) {
                throw new IllegalArgumentException(setting + " must not be negative, but is " + value);
            }
            return value;
        }
    }
}
