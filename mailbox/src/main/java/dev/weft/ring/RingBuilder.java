package dev.weft.ring;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.ring.internal.Sequence;
import dev.weft.ring.internal.Sequencer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;

/**
 * Lays out a ring and its graph of stages, and starts it once. Stages run in parallel unless one is put
 * {@linkplain Stage#after after} another. After the start every method throws {@link IllegalStateException}. A builder is
 * for one strand at a time.
 *
 * @param <E> the type of the events
 */
public final class RingBuilder<E> {
    final int capacity;

    private final String name;
    private final Supplier<? extends E> events;
    private final Map<Stage, List<EventHandler<? super E>>> stages = new LinkedHashMap<>();
    private Engine engine = Task.current().engine();
    private Placement placement = Placement.FIBERS;
    private RingErrorHandler<? super E> errors = DutyCycle::log;
    private boolean singleProducer;
    private volatile boolean started;

    RingBuilder(String name, int capacity, Supplier<? extends E> events) {
        this.name = Objects.requireNonNull(name, "name");
        this.capacity = Sequencer.checkCapacity(capacity);
        this.events = Objects.requireNonNull(events, "events");
    }

    /**
     * Promises that one strand at a time claims and publishes, and that it publishes in the order of its claims. That
     * saves an atomic update for each claim.
     */
    public RingBuilder<E> singleProducer() {
        checkNotStarted("choose a single producer");
        singleProducer = true;
        return this;
    }

    /**
     * Sets the scheduler that runs the consumers and keeps their time, in place of that of the builder's maker. Closing
     * it fails a ring that has a consumer running.
     */
    public RingBuilder<E> scheduler(Scheduler scheduler) {
        checkNotStarted("set the scheduler");
        engine = (Engine) Objects.requireNonNull(scheduler, "scheduler");
        return this;
    }

    /** Runs each consumer on a thread of the factory in place of a fiber. It parks when it is idle. */
    public RingBuilder<E> onThreads(ThreadFactory factory) {
        return onThreads(factory, IdleStrategy::parking);
    }

    /** Runs each consumer on a thread of the factory, with an idle strategy of its own from the supplier. */
    public RingBuilder<E> onThreads(ThreadFactory factory, Supplier<? extends IdleStrategy> idle) {
        checkNotStarted("move the consumers to threads");
        placement = Placement.threads(factory, idle);
        return this;
    }

    /**
     * Starts no strand for the consumers. The caller drives them as {@linkplain Ring#agents() agents}, several on one
     * thread if it likes, under any idle strategy.
     */
    public RingBuilder<E> asAgents() {
        checkNotStarted("make agents of the consumers");
        placement = Placement.AGENTS;
        return this;
    }

    /** Sets the error handler. The default logs the error to {@code dev.weft.ring}, and goes on. */
    public RingBuilder<E> onError(RingErrorHandler<? super E> handler) {
        checkNotStarted("set the error handler");
        errors = Objects.requireNonNull(handler, "handler");
        return this;
    }

    /**
     * Adds a batch consumer, which sees every event in order.
     *
     * @throws IllegalArgumentException if the name is taken
     */
    public Stage handle(String name, EventHandler<? super E> handler) {
        return add(name, false, List.of(Objects.requireNonNull(handler, "handler")));
    }

    /**
     * Adds a pool with one worker for each handler. Each event goes to exactly one of them.
     *
     * @throws IllegalArgumentException if the name is taken, or there is no handler
     */
    public Stage pool(String name, List<? extends EventHandler<? super E>> workers) {
        List<EventHandler<? super E>> handlers = new ArrayList<>();
        for (EventHandler<? super E> worker : Objects.requireNonNull(workers, "workers")) {
            handlers.add(Objects.requireNonNull(worker, "a worker's handler"));
        }
        return add(name, true, handlers);
    }

    private Stage add(String name, boolean pool, List<EventHandler<? super E>> handlers) {
        checkNotStarted("add stage " + Log.quote(Objects.requireNonNull(name, "name")));
        Stage stage = new Stage(this, stages.size(), name, pool);
        if (handlers.isEmpty()) {
            throw new IllegalArgumentException(stage + " needs at least one worker");
        }
        if (stages.keySet().stream().anyMatch(other -> other.name.equals(name))) {
            throw new IllegalArgumentException("There is already a " + stage);
        }
        stages.put(stage, handlers);
        return stage;
    }

    /**
     * Makes the events and starts the consumers. The ring takes events at once, whether or not they have begun to run.
     *
     * @throws IllegalStateException if there is no stage, or the scheduler is closed
     */
    public Ring<E> start() {
        checkNotStarted("start it again");
        if (stages.isEmpty()) {
            throw new IllegalStateException(this + " has no stage: call handle() or pool() before start()");
        }
        started = true;
        Sequence[] gates = gates();
        Sequencer sequencer =
                singleProducer ? Sequencer.singleProducer(capacity, gates) : Sequencer.multiProducer(capacity, gates);
        Slots<E> slots = new Slots<>(toString(), sequencer.bufferSize(), events);
        Graph graph = new Graph(name, engine, sequencer, gates);
        for (Stage stage : stages.keySet()) {
            stage.consumers = consumersOf(stage, stationOf(stage, sequencer, graph), graph, slots);
            graph.consumers.addAll(stage.consumers);
        }
        Sleepers[] firstSleepers = stages.keySet().stream()
                .filter(stage -> stage.upstream.isEmpty() && stage.sleepers.hasBeds())
                .map(stage -> stage.sleepers)
                .toArray(Sleepers[]::new);
        Ring<E> ring = new Ring<>(sequencer, slots, graph, firstSleepers); // before a consumer can close it
        graph.start();
        return ring;
    }

    /** The ends of the chains. No other stage can be behind them, so producers need not look at it. */
    Sequence[] gates() {
        return progressOf(stages.keySet().stream()
                .filter(stage -> followersOf(stage).isEmpty())
                .toList());
    }

    private Station stationOf(Stage stage, Sequencer sequencer, Graph graph) {
        return new Station(
                new Barrier(sequencer, graph.closure, progressOf(stage.upstream)),
                stage.pool ? new WorkerShare(stage.progress, sequencer.bufferSize()) : new Share.Whole(stage.progress),
                stage.sleepers,
                followersOf(stage),
                graph.producers,
                stage.pool ? 1 : Math.min(stage.maxBatch, capacity),
                stage.timeout);
    }

    private List<RingConsumer> consumersOf(Stage stage, Station station, Graph graph, Slots<E> slots) {
        Placement place = Objects.requireNonNullElse(stage.placement, placement);
        List<RingConsumer> consumers = new ArrayList<>();
        for (EventHandler<? super E> handler : Objects.requireNonNull(stages.get(stage))) {
            String label = stage.pool ? stage.name + "#" + consumers.size() : stage.name;
            consumers.add(new RingConsumer(label, graph, stage, station, place, slots, handler, errors));
        }
        return List.copyOf(consumers);
    }

    private List<Sleepers> followersOf(Stage stage) {
        return stages.keySet().stream()
                .filter(other -> other.upstream.contains(stage))
                .map(other -> other.sleepers)
                .toList();
    }

    private static Sequence[] progressOf(List<Stage> stages) {
        return stages.stream().map(stage -> stage.progress).toArray(Sequence[]::new);
    }

    void checkNotStarted(String action) {
        if (started) {
            throw new IllegalStateException("Cannot " + action + ": " + this + " has started, and is fixed");
        }
    }

    @Override
    public String toString() {
        return Graph.describe(name);
    }
}
