package dev.weft.ring;

import dev.weft.agent.Agent;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A batch consumer, or one worker of a pool. Safe to share between threads. Only {@link #awaitStop(Duration)} waits.
 */
public final class RingConsumer {
    /**
     * Where a consumer is in its life.
     *
     * <pre>
     * from               to                 by
     * STOPPED            RUNNING            the ring's start, or resume()
     * RUNNING            HALTING            halt(), or the ring's halt or failure
     * RUNNING, HALTING   STOPPED, FAILED    its driver, after the stop hook
     * </pre>
     */
    public enum State {
        RUNNING,
        /** Told to halt, and still in its handler or its stop hook. */
        HALTING,
        /** Halted, or at the end of a ring that was shut down. */
        STOPPED,
        /** Its start hook or the error handler threw, or its driver was closed. The ring has failed with it. */
        FAILED
    }

    private final String name;
    private final Graph graph;
    private final Stage stage;
    private final Station station;
    private final @Nullable ThreadFactory threads;

    /** Null for an agent. */
    private final @Nullable IdleStrategy strategy;

    private final DutyCycle<?> cycle;
    private final Rest rest;

    /** Written under {@code lock}, as are the latest run and its strand or agent. */
    private volatile State state = State.STOPPED;

    private volatile @Nullable Run run;
    private volatile @Nullable ConsumerStrand strand;
    private volatile @Nullable Agent agent;
    private final Object lock = new Object();

    <E> RingConsumer(
            String name,
            Graph graph,
            Stage stage,
            Station station,
            Placement placement,
            Slots<E> slots,
            EventHandler<? super E> handler,
            RingErrorHandler<? super E> errors) {
        this.name = name;
        this.graph = graph;
        this.station = station;
        this.stage = stage;
        threads = placement.factory();
        strategy = placement.strategyFor(stage);
        boolean polls = strategy != null && !(strategy instanceof IdleStrategy.Wakeable);
        rest = new Rest(polls, station.sleepers(), graph.engine, this::cannotBeWoken);
        cycle = new DutyCycle<>(this, station, rest, graph.engine, slots, handler, errors);
    }

    /** Returns its stage's name, followed for a worker by {@code #} and its index. */
    public String name() {
        return name;
    }

    public State state() {
        return state;
    }

    /**
     * Returns the agent of the present run, for one driver to start. It ends itself when the consumer stops, and fails
     * if the consumer does. A driver that ends it earlier halts the consumer; and fails the ring, if the stage has no
     * other that is running.
     *
     * @throws IllegalStateException unless its stage runs {@linkplain Stage#asAgents() as agents}
     */
    public Agent agent() {
        if (!isAgent()) {
            throw new IllegalStateException(this + " is no agent: call asAgents() on its stage or its builder");
        }
        if (agent == null) {
            graph.checkNotHalted(); // another consumer failed the ring before this one's start
        }
        return Objects.requireNonNull(agent);
    }

    /**
     * Tells this consumer to stop after the event that it is handling, and does not wait for that. The ring stays open.
     * A pool goes on with its other workers; a stage with no consumer left holds up later stages, and in the end the
     * producers, until one is resumed.
     */
    public void halt() {
        synchronized (lock) {
            if (state != State.RUNNING) {
                return;
            }
            state = State.HALTING;
        }
        rest.wake();
    }

    /**
     * Waits until the present run has ended, stop hook included.
     *
     * @return false if the timeout passed first
     * @throws IllegalStateException if the consumer itself calls it
     */
    public boolean awaitStop(Duration timeout) throws InterruptedException {
        Task self = Task.current();
        if (isDrivenBy(self)) {
            throw new IllegalStateException(this + " cannot wait for its own stop");
        }
        return awaitStop(self.deadlineIn(TimeUnit.NANOSECONDS.convert(Objects.requireNonNull(timeout, "timeout"))));
    }

    /**
     * Runs a stopped consumer again, on a new strand or as a new {@link #agent()}, from the first event that its stage has not taken.
     *
     * @throws IllegalStateException if it has not {@linkplain #awaitStop stopped}, or its scheduler is closed
     * @throws RingClosedException if the ring has halted, failed or finished shutting down
     */
    public void resume() {
        Run next = new Run(graph, this, station, cycle, rest);
        ConsumerStrand own = strategy == null ? null : new ConsumerStrand(next, cycle, strategy, station.maxBatch());
        synchronized (lock) {
            graph.checkNotHalted(); // a halt sets its mark and then takes this lock
            if (state != State.STOPPED) {
                throw new IllegalStateException(
                        this + " is " + state + ", and cannot be resumed before halt() and awaitStop()");
            }
            run = next;
            strand = own;
            agent = own == null ? new ConsumerAgent(next) : null;
            state = State.RUNNING;
        }
        try {
            if (own != null) {
                own.launch(graph.engine, threads);
            }
        } catch (RuntimeException | Error noStrand) {
            stopped(next, false);
            throw noStrand;
        }
    }

    boolean isRunning() {
        return state == State.RUNNING;
    }

    boolean isAgent() {
        return strategy == null;
    }

    boolean isDrivenBy(Task task) {
        Run latest = run;
        return latest != null && latest.isDrivenBy(task);
    }

    /** Halts, and tells whether the stage has no other consumer running. Of two that race, at least one learns so. */
    boolean haltAndLeaveNone() {
        halt();
        return stage.consumers.stream().noneMatch(RingConsumer::isRunning);
    }

    boolean awaitStop(long deadline) throws InterruptedException {
        Run latest = run;
        return latest == null || latest.ended.await(deadline);
    }

    void stopped(Run ended, boolean failed) {
        synchronized (lock) {
            state = failed ? State.FAILED : State.STOPPED;
        }
        ended.ended.open();
        graph.checkDrained();
    }

    void wake() {
        rest.wake();
    }

    /** An agent's strand is not the ring's to interrupt. */
    void interrupt() {
        ConsumerStrand own = strand;
        if (own != null && isDrivenBy(own)) {
            own.interrupt();
        }
    }

    private void cannotBeWoken(Throwable thrown) {
        if (graph.fail(this, thrown)) {
            Log.RINGS.warn("The idle strategy of " + this + " threw from wake(), so the ring fails", thrown);
        }
    }

    @Override
    public String toString() {
        return "consumer " + Log.quote(name) + " of " + graph;
    }
}
