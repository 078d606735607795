package dev.weft.ring;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.agent.Agent;
import dev.weft.agent.AgentRunner;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Task;
import dev.weft.testing.LogCapture;
import dev.weft.testing.Schedulers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Rings of numbers on a scheduler of the test's own. A test fails if it leaves an error that it has not taken. */
abstract class RingFixture {
    static final Duration PATIENCE = Duration.ofSeconds(30);
    static final EventTranslator<Cell, Long> SET = (cell, value) -> cell.value = value;

    @RegisterExtension
    final Schedulers schedulers = new Schedulers();

    @RegisterExtension
    final LogCapture log = new LogCapture();

    final Scheduler scheduler = schedulers.withCarriers(2);
    final List<Reported> errors = new CopyOnWriteArrayList<>();
    final List<Throwable> driverErrors = new CopyOnWriteArrayList<>();
    private final List<Ring<?>> rings = new ArrayList<>();

    static final class Cell {
        long value;
        long left;
        long right;
    }

    record Reported(String consumer, Throwable error, long sequence) {}

    /** The ways in which a consumer is run and waits. */
    enum Driver {
        FIBERS,
        PARKING_THREADS,
        POLLING_THREADS,
        /** Each under a runner that parks. */
        AGENTS;

        RingBuilder<Cell> apply(RingBuilder<Cell> builder) {
            return switch (this) {
                case FIBERS -> builder;
                case PARKING_THREADS -> builder.onThreads(Thread::new);
                case POLLING_THREADS -> builder.onThreads(Thread::new, IdleStrategy::backoff);
                case AGENTS -> builder.asAgents();
            };
        }
    }

    /** Notes its calls, as "start", "[2", "0", "1", "]", "timeout" and "stop". */
    static class Recorder implements EventHandler<Cell> {
        final List<String> calls = new CopyOnWriteArrayList<>();
        final List<Long> values = new CopyOnWriteArrayList<>();

        @Override
        public void onEvent(Cell cell, long sequence) throws Exception {
            calls.add(Long.toString(cell.value));
            values.add(cell.value);
        }

        @Override
        public void onBatchStart(int size) throws Exception {
            calls.add("[" + size);
        }

        @Override
        public void onBatchEnd() throws Exception {
            calls.add("]");
        }

        @Override
        public void onTimeout() throws Exception {
            calls.add("timeout");
        }

        @Override
        public void onStart() throws Exception {
            calls.add("start");
        }

        @Override
        public void onStop() throws Exception {
            calls.add("stop");
        }
    }

    RingBuilder<Cell> builder(int capacity, Driver driver) {
        return driver.apply(builder(capacity));
    }

    RingBuilder<Cell> builder(int capacity) {
        return Ring.builder("test", capacity, Cell::new)
                .scheduler(scheduler)
                .onError((consumer, error, cell, sequence) ->
                        errors.add(new Reported(consumer.name(), error, sequence)));
    }

    Ring<Cell> start(RingBuilder<Cell> builder) {
        Ring<Cell> ring = builder.start();
        rings.add(ring);
        ring.agents().forEach(agent -> run(agent, IdleStrategy.parking()));
        return ring;
    }

    AgentRunner run(Agent agent, IdleStrategy idle) {
        return AgentRunner.builder(agent, idle)
                .scheduler(scheduler)
                .onError((culprit, error) -> driverErrors.add(error))
                .start();
    }

    void resume(RingConsumer consumer) {
        consumer.resume();
        if (consumer.isAgent()) {
            run(consumer.agent(), IdleStrategy.parking());
        }
    }

    static List<Long> range(long from, long to) {
        return LongStream.range(from, to).boxed().toList();
    }

    static void publish(Ring<Cell> ring, long from, long to) throws InterruptedException {
        for (long value = from; value < to; value++) {
            ring.publish(SET, value);
        }
    }

    static RingConsumer only(Stage stage) {
        return stage.consumers().get(0);
    }

    static void stop(RingConsumer consumer) throws InterruptedException {
        consumer.halt();
        assertThat(consumer.awaitStop(PATIENCE)).isTrue();
    }

    static void drain(Ring<?> ring) throws InterruptedException {
        assertThat(ring.shutdown(PATIENCE)).as("drained").isTrue();
    }

    List<Task> tasks() {
        return ((Engine) scheduler).tasks();
    }

    /** Waits until so many strands wait for something whose description begins with the text. */
    void awaitWaiting(int strands, String what) {
        eventually()
                .until(() -> tasks().stream()
                                .map(Task::waitingFor)
                                .filter(Objects::nonNull)
                                .filter(blocker -> blocker.describe().startsWith(what) && !blocker.isReady())
                                .count()
                        == strands);
    }

    List<Reported> takeErrors() {
        List<Reported> taken = List.copyOf(errors);
        errors.clear();
        return taken;
    }

    @AfterEach
    void closeRings() {
        rings.forEach(Ring::close);
        assertThat(errors).isEmpty();
    }
}
