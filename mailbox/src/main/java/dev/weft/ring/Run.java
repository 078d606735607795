package dev.weft.ring;

import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Task;
import org.jspecify.annotations.Nullable;

/**
 * One run of a consumer, from its start hook to its stop hook. Its driver is a {@link ConsumerStrand} or a
 * {@link ConsumerAgent}, which passes to {@link #fail} whatever the other steps throw.
 */
final class Run {
    final RingConsumer consumer;
    final Latch ended;

    private final Graph graph;
    private final Station station;
    private final DutyCycle<?> cycle;
    private final Rest rest;

    /** The strand that drives it, or that did so last. */
    private volatile @Nullable Task driver;

    private boolean failed;

    Run(Graph graph, RingConsumer consumer, Station station, DutyCycle<?> cycle, Rest rest) {
        this.graph = graph;
        this.consumer = consumer;
        this.station = station;
        this.cycle = cycle;
        this.rest = rest;
        ended = new Latch("the stop of " + consumer);
    }

    String name() {
        return graph.name + "/" + consumer.name();
    }

    void driveBy(Task strand) {
        if (driver != strand) {
            driver = strand;
        }
    }

    boolean isDrivenBy(Task strand) {
        return driver == strand && !ended.isReady();
    }

    void begin(Waker waker) throws Throwable {
        rest.wakeBy(waker);
        cycle.start();
    }

    /** The driver asks before a step, and again before it pauses. */
    boolean goesOn() {
        return consumer.isRunning() && !station.isExhausted();
    }

    /** Gives how much it did. After 0, the waker is called when there is more. */
    int step() throws Throwable {
        int work = cycle.doWork();
        return work == 0 && rest.lieDown(cycle.due()) ? cycle.doWork() : work;
    }

    void fail(Throwable cause) {
        failed = true;
        graph.fail(consumer, cause);
    }

    void end() {
        try {
            rest.leave();
            cycle.stop();
        } catch (Throwable thrown) {
            fail(thrown);
        } finally {
            consumer.stopped(this, failed);
        }
    }
}
