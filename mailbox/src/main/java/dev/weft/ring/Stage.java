package dev.weft.ring;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.ring.internal.Sequence;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A node of a ring's graph: one batch consumer, or a pool of workers. Its settings are fixed when the ring starts, and
 * changing one later throws {@link IllegalStateException}. From then on it is safe to share between threads.
 */
public final class Stage {
    /** A batch as large as the ring would leave producers and later stages with nothing to do until its end. */
    private static final int DEFAULT_MAX_BATCH = 1024;

    final String name;
    final boolean pool;
    final Sequence progress = new Sequence();
    final Sleepers sleepers = new Sleepers();
    final List<Stage> upstream = new ArrayList<>();
    int maxBatch = DEFAULT_MAX_BATCH;
    long timeout = Task.NEVER;

    @Nullable
    Placement placement;

    volatile List<RingConsumer> consumers = List.of();

    private final RingBuilder<?> builder;
    private final int index;

    Stage(RingBuilder<?> builder, int index, String name, boolean pool) {
        this.builder = builder;
        this.index = index;
        this.name = name;
        this.pool = pool;
    }

    /**
     * Gives this stage each event only when all of those have finished with it, and lets it see what they wrote there.
     *
     * @throws IllegalArgumentException unless they were added to the same ring before this one
     */
    public Stage after(Stage... earlier) {
        builder.checkNotStarted("order " + this);
        List<Stage> stages = List.of(earlier);
        for (Stage other : stages) {
            if (other.builder != builder || other.index >= index) {
                throw new IllegalArgumentException(
                        this + " can only follow stages that were added to its ring before it, and not " + other);
            }
        }
        upstream.addAll(stages);
        return this;
    }

    /**
     * Limits the size of a batch. The default is 1,024, or the capacity if that is less.
     *
     * @throws IllegalArgumentException if the limit is not from 1 to the ring's capacity, or not 1 for a pool
     */
    public Stage maxBatch(int events) {
        builder.checkNotStarted("limit the batches of " + this);
        if (pool && events != 1) {
            throw new IllegalArgumentException(this + " is a pool, whose workers take one event at a time");
        }
        if (events < 1 || events > builder.capacity) {
            throw new IllegalArgumentException("The batch limit of " + this
                    + " must be from 1 to the ring's capacity of " + builder.capacity + ", but is " + events);
        }
        maxBatch = events;
        return this;
    }

    /**
     * Has {@link EventHandler#onTimeout} called each time that a consumer has gone so long without an event.
     *
     * @throws IllegalArgumentException if the time is not positive
     */
    public Stage timeout(Duration quiet) {
        builder.checkNotStarted("set the timeout of " + this);
        if (Objects.requireNonNull(quiet, "quiet").isNegative() || quiet.isZero()) {
            throw new IllegalArgumentException("The timeout of " + this + " must be positive, but is " + quiet);
        }
        timeout = TimeUnit.NANOSECONDS.convert(quiet);
        return this;
    }

    /** As {@link RingBuilder#onThreads(ThreadFactory)}, for this stage alone. */
    public Stage onThreads(ThreadFactory factory) {
        return onThreads(factory, IdleStrategy::parking);
    }

    /** As {@link RingBuilder#onThreads(ThreadFactory, Supplier)}, for this stage alone. */
    public Stage onThreads(ThreadFactory factory, Supplier<? extends IdleStrategy> idle) {
        builder.checkNotStarted("move " + this + " to threads");
        placement = Placement.threads(factory, idle);
        return this;
    }

    /** As {@link RingBuilder#asAgents()}, for this stage alone. */
    public Stage asAgents() {
        builder.checkNotStarted("make agents of " + this);
        placement = Placement.AGENTS;
        return this;
    }

    /** Returns the sequence up to which this stage has finished with every event. It is -1 at first. */
    public long sequence() {
        return progress.get();
    }

    /**
     * Returns the one batch consumer, or the workers in the order of their handlers.
     *
     * @throws IllegalStateException if the ring has not started
     */
    public List<RingConsumer> consumers() {
        List<RingConsumer> started = consumers;
        if (started.isEmpty()) {
            throw new IllegalStateException(this + " has no consumers until the ring is started");
        }
        return started;
    }

    @Override
    public String toString() {
        return "stage " + Log.quote(name) + " of " + builder;
    }
}
