package dev.weft.ring;
import dev.weft.ring.internal.Sequencer;
import dev.weft.ring.internal.Sequence;

import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import dev.weft.fiber.internal.Weaving;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One run of a consumer, from its start hook to its stop hook: a strand that drives one duty cycle. */
final class Run extends Task {
    /** Keeps a strategy that always throws from spinning. */
    private static final long PAUSE_AFTER_ERROR = TimeUnit.MILLISECONDS.toNanos(10);

    final Latch ended;
    final Graph graph;

    private final RingConsumer consumer;
    private final Station station;
    private final DutyCycle<?> cycle;
    private final Rest rest;

    Run(Graph graph, RingConsumer consumer, Station station, DutyCycle<?> cycle, Rest rest) {
        this.graph = graph;
        this.consumer = consumer;
        this.station = station;
        this.cycle = cycle;
        this.rest = rest;
        ended = new Latch("the stop of " + consumer);
    }

    void launch(Engine engine, @Nullable ThreadFactory threads) {
        enlist(engine);
        if (threads != null) {
            start(threads);
        } else {
            start(Weaving.hasSeen(cycle.usersCode()) ? Mode.FIBER : Mode.UNWOVEN);
        }
    }

    @Override
    @Suspendable
    protected void body() {
        boolean failed = false;
        try {
            cycle.start();
            while (consumer.isRunning() && !station.isExhausted()) {
                checkKilled();
                idle(cycle.doWork());
            }
        } catch (Throwable thrown) {
            failed = true;
            graph.fail(consumer, thrown);
        }
        try {
            rest.leave();
            Thread.interrupted(); // it was meant for the handler, and would cut the cleaning up short
            cycle.stop();
        } catch (Throwable thrown) {
            failed = true;
            graph.fail(consumer, thrown);
        } finally {
            consumer.stopped(this, failed);
        }
    }

    /** No sequence moves here, so whatever goes wrong, no event is skipped. */
    private void idle(int workCount) throws Throwable {
        if (!consumer.isRunning()) {
            return;
        }
        try {
            if (workCount == 0) {
                checkInterrupt();
                Task paced = engine().pacedTask();
                if (paced != null && paced.spend(1)) {
                    paced.switchPoint();
                }
            }
            rest.idle(workCount, cycle.due());
            if (workCount == 0 && consumer.isRunning()) {
                checkInterrupt(); // it was for the wait, and would fail the next event
            }
        } catch (Throwable thrown) {
            cycle.report(thrown);
            pauseAfterError();
        }
    }

    private void pauseAfterError() {
        Thread.interrupted(); // an error handler that sets the flag again would be told of it without end
        try {
            Waits.sleep(PAUSE_AFTER_ERROR);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public String name() {
        return graph.name + "/" + consumer.name();
    }
}
