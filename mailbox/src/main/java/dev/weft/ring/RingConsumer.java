package dev.weft.ring;
import dev.weft.ring.internal.Sequencer;
import dev.weft.ring.internal.Sequence;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A batch consumer, or one worker of a pool. Any strand may call its methods. */
public final class RingConsumer {
    /**
     * Where a consumer is in its life.
     *
     * <pre>
     * from               to                 by
     * STOPPED            RUNNING            the ring's start, or resume()
     * RUNNING            HALTING            halt(), or the ring's halt or failure
     * RUNNING, HALTING   STOPPED, FAILED    its own strand, after the stop hook
     * </pre>
     */
    public enum State {
        RUNNING,
        /** Told to halt, and still in its handler or its stop hook. */
        HALTING,
        /** Halted, or at the end of a ring that was shut down. */
        STOPPED,
        /** Its start hook or the error handler threw, or its scheduler was closed. The ring has failed with it. */
        FAILED
    }

    private final String name;
    private final Graph graph;
    private final Station station;
    private final @Nullable ThreadFactory threads;
    private final DutyCycle<?> cycle;
    private final Rest rest;

    /** Written under {@code lock}, as is the latest run. */
    private volatile State state = State.STOPPED;

    private volatile @Nullable Run run;
    private final Object lock = new Object();

    <E> RingConsumer(
            String name,
            Graph graph,
            Station station,
            @Nullable ThreadFactory threads,
            IdleStrategy strategy,
            Slots<E> slots,
            EventHandler<? super E> handler,
            ErrorHandler<? super E> errors) {
        this.name = name;
        this.graph = graph;
        this.station = station;
        this.threads = threads;
        cycle = new DutyCycle<>(this, station, graph.engine, slots, handler, errors);
        rest = new Rest(strategy, station, graph.engine, this::cannotBeWoken);
    }

    /** Returns its stage's name, followed for a worker by {@code #} and its index. */
    public String name() {
        return name;
    }

    public State state() {
        return state;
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
        if (self == run) {
            throw new IllegalStateException(this + " cannot wait for its own stop");
        }
        return awaitStop(self.deadlineIn(TimeUnit.NANOSECONDS.convert(Objects.requireNonNull(timeout, "timeout"))));
    }

    /**
     * Runs a stopped consumer again, on a new strand, from the first event that its stage has not taken.
     *
     * @throws IllegalStateException if it has not {@linkplain #awaitStop stopped}, or its scheduler is closed
     * @throws RingClosedException if the ring has halted, failed or finished shutting down
     */
    public void resume() {
        Run next = new Run(graph, this, station, cycle, rest);
        synchronized (lock) {
            graph.checkNotHalted(); // a halt sets its mark and then takes this lock
            if (state != State.STOPPED) {
                throw new IllegalStateException(
                        this + " is " + state + ", and cannot be resumed before halt() and awaitStop()");
            }
            run = next;
            state = State.RUNNING;
        }
        try {
            next.launch(graph.engine, threads);
        } catch (RuntimeException | Error noStrand) {
            stopped(next, false);
            throw noStrand;
        }
    }

    boolean isRunning() {
        return state == State.RUNNING;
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

    void interrupt() {
        Run latest = run;
        if (latest != null && !latest.ended.isReady()) {
            latest.interrupt();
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
