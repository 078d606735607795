package dev.weft.ring;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Task;
import dev.weft.ring.RingClosedException.Reason;
import dev.weft.ring.RingConsumer.State;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever the user's code throws, the ring goes on or fails visibly. */
class RingFaultTest extends RingFixture {
    private final Error fault = new AssertionError("planted");
    private final Recorder recorder = new Recorder();
    private final Recorder failsOnThree = new Recorder() {
        @Override
        public void onEvent(Cell cell, long sequence) throws Exception {
            if (cell.value == 3) {
                throw fault;
            }
            super.onEvent(cell, sequence);
        }
    };

    private static void assertFailed(Ring<Cell> ring, Throwable cause) {
        assertThatThrownBy(() -> publish(ring, 0, 100))
                .isInstanceOfSatisfying(
                        RingClosedException.class,
                        closed -> assertThat(closed.reason()).isEqualTo(Reason.FAILED))
                .hasMessageContainingAll("ring \"test\"", "consumer \"a")
                .cause()
                .isSameAs(cause);
    }

    @ParameterizedTest
    @EnumSource
    void aHandlersErrorIsReportedAndTheRestAreHandled(Driver driver) throws Exception {
        RingBuilder<Cell> builder = builder(8, driver);
        Stage first = builder.handle("a", failsOnThree);
        builder.pool("b", List.of(failsOnThree, failsOnThree)).after(first);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 100);
        drain(ring);
        assertThat(failsOnThree.values).hasSize(2 * 99);
        assertThat(takeErrors()).hasSize(2).allMatch(error -> error.error() == fault && error.sequence() == 3);
    }

    @Test
    void withNoErrorHandlerItIsLogged() throws Exception {
        RingBuilder<Cell> builder = Ring.builder("line\nbreak", 8, Cell::new).scheduler(scheduler);
        builder.handle("a", failsOnThree);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 100);
        drain(ring);
        assertThat(log.records("consumer \"a\" of ring \"line\\u000abreak\" failed on event 3"))
                .singleElement()
                .matches(record -> record.getThrown() == fault);
    }

    @ParameterizedTest
    @EnumSource
    void anErrorHandlerThatThrowsFailsTheRingAndTellsProducers(Driver driver) throws Exception {
        RingBuilder<Cell> builder = builder(8, driver).onError((consumer, error, cell, sequence) -> {
            throw error;
        });
        Stage first = builder.handle("a", failsOnThree);
        builder.handle("b", recorder).after(first);
        Ring<Cell> ring = start(builder);
        assertFailed(ring, fault);
        assertThat(ring.shutdown(PATIENCE)).isFalse();
        assertThat(only(first).state()).isEqualTo(State.FAILED);
        assertThat(failsOnThree.calls).containsOnlyOnce("stop");
        assertThat(recorder.values).allMatch(value -> value < 3);
        assertThat(log.records("so the ring fails")).hasSize(1);
        assertThatThrownBy(only(first)::resume).isInstanceOf(RingClosedException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aStartHookThatThrowsIsReportedOnceAndNoWorkIsDone(Driver driver) throws Exception {
        Latch published = new Latch("the first event");
        Recorder broken = new Recorder() {
            @Override
            public void onStart() throws InterruptedException {
                published.await();
                throw fault;
            }
        };
        RingBuilder<Cell> builder = builder(8, driver);
        Stage stage = builder.handle("a", broken);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 1);
        published.open();
        assertFailed(ring, fault);
        assertThat(only(stage).awaitStop(PATIENCE)).isTrue();
        assertThat(only(stage).state()).isEqualTo(State.FAILED);
        assertThat(broken.calls).containsExactly("stop");
        assertThat(takeErrors()).containsExactly(new Reported("a", fault, -1));
        assertThat(log.records("ring")).isEmpty();
    }

    @Test
    void aShutdownWhoseLastFlushFailsTheRingIsNoSuccess() throws Exception {
        RingBuilder<Cell> builder = builder(8).onError((consumer, error, cell, sequence) -> {
            throw fault;
        });
        builder.handle("a", new Recorder() {
            @Override
            public void onStop() {
                throw fault;
            }
        });

        assertThat(start(builder).shutdown(PATIENCE)).isFalse();
    }

    @Test
    void theOtherHooksMayThrowWithoutCostingAnEvent() throws Exception {
        Recorder broken = new Recorder() {
            @Override
            public void onBatchStart(int size) throws Exception {
                throw new Exception("batch start");
            }

            @Override
            public void onBatchEnd() throws Exception {
                throw new Exception("batch end");
            }

            @Override
            public void onTimeout() throws Exception {
                throw new Exception("timeout");
            }

            @Override
            public void onStop() throws Exception {
                throw new Exception("stop");
            }
        };
        RingBuilder<Cell> builder = builder(2);
        builder.handle("a", broken).timeout(Duration.ofMillis(1));
        Ring<Cell> ring = start(builder);
        eventually().until(() -> !errors.isEmpty());
        publish(ring, 0, 5);
        drain(ring);
        assertThat(broken.values).isEqualTo(range(0, 5));
        assertThat(takeErrors())
                .map(reported -> reported.error().getMessage())
                .containsOnly("timeout", "batch start", "batch end", "stop");
    }

    @ParameterizedTest
    @CsvSource({"false", "true"})
    void anIdleStrategyThatThrowsSkipsNoEvent(boolean pool) throws Exception {
        AtomicInteger thrown = new AtomicInteger();
        RingBuilder<Cell> builder = builder(2).onThreads(Thread::new, () -> () -> {
            thrown.incrementAndGet();
            throw fault;
        });
        Stage stage = pool ? builder.pool("a", List.of(recorder)) : builder.handle("a", recorder);
        Ring<Cell> ring = start(builder);
        for (long value = 0; value < 3; value++) {
            int before = thrown.get();
            eventually().until(() -> thrown.get() > before);
            ring.publish(SET, value);
        }
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 3));
        assertThat(stage.sequence()).isEqualTo(2);
        assertThat(takeErrors()).hasSize(thrown.get()).allMatch(error -> error.error() == fault);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "AGENTS") // whose waiting is their driver's
    void anInterruptedWaitIsReportedAndSkipsNoEvent(Driver driver) throws Exception {
        RingBuilder<Cell> builder = builder(2, driver);
        builder.handle("a", recorder);
        Ring<Cell> ring = start(builder);
        tasks().forEach(Task::interrupt);
        eventually().until(() -> !errors.isEmpty());
        publish(ring, 0, 5);
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 5));
        assertThat(takeErrors()).singleElement().matches(reported -> reported.error() instanceof InterruptedException);
    }

    @Test
    void aStrategyThatCannotWakeFailsTheRing() throws Exception {
        IdleStrategy.Wakeable parking = IdleStrategy.parking();
        RingBuilder<Cell> builder = builder(2).onThreads(Thread::new, () -> new IdleStrategy.Wakeable() {
            @Override
            public void idle() {
                parking.idle();
            }

            @Override
            public void wake() {
                parking.wake();
                throw fault;
            }
        });
        builder.handle("a", recorder);
        Ring<Cell> ring = start(builder);
        awaitWaiting(1, "work");
        assertFailed(ring, fault);
        assertThat(log.records("threw from wake()")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"1, true", "1, false", "3, true", "3, false"})
    void noConsumerSeesOrWaitsForAnEventWhoseTranslatorThrew(int capacity, boolean single) throws Exception {
        EventTranslator<Cell, Long> picky = (cell, value) -> {
            cell.value = value;
            if (value < 0) {
                throw fault;
            }
        };
        Recorder worker = new Recorder();
        RingBuilder<Cell> builder = single ? builder(capacity).singleProducer() : builder(capacity);
        Stage pool = builder.pool("a", List.of(worker));
        builder.handle("b", recorder).after(pool);
        List<Long> lastIsBad = List.of(20L, 21L, -1L).subList(3 - capacity, 3);
        Ring<Cell> ring = start(builder);
        for (long value = 0; value < 10; value++) {
            ring.publish(picky, value);
            assertThatThrownBy(() -> ring.publish(picky, -1L)).isSameAs(fault);
            assertThatThrownBy(() -> ring.publishAll(picky, lastIsBad)).isSameAs(fault);
        }
        eventually().until(() -> ring.backlog() == 0);
        assertThatThrownBy(() -> ring.tryPublish(picky, -1L)).isSameAs(fault);
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 10));
        assertThat(worker.values).isEqualTo(range(0, 10));
        assertThat(String.join(" ", recorder.calls)).matches("start( \\[1 \\d ])+ stop");
    }

    @ParameterizedTest
    @EnumSource
    void closingTheSchedulerFailsTheRingAndWakesOutsideProducers(Driver driver) throws Exception {
        RingBuilder<Cell> builder = builder(1, driver);
        Stage first = builder.handle("a", (cell, sequence) -> new Latch("ever").await());
        builder.handle("b", recorder).after(first);
        Ring<Cell> ring = start(builder);
        Fiber<?> producer = Fiber.start(schedulers.withCarriers(1), "producer", () -> {
            publish(ring, 0, 2);
            return null;
        });
        awaitWaiting(1, "ever");
        schedulers.awaitWaiting(producer);
        scheduler.close();
        assertThatThrownBy(producer::join)
                .hasCauseInstanceOf(RingClosedException.class)
                .rootCause()
                .matches(cause ->
                        cause instanceof KilledError || cause.getMessage().contains("ended by its driver"));
        assertThat(recorder.calls).containsExactly("start", "stop");
        assertThat(ring.backlog()).isOne();
    }

    @Test
    void aFactoryThatRefusesAThreadLeavesNoConsumerRunning() {
        AtomicInteger made = new AtomicInteger();
        RingBuilder<Cell> builder = builder(1).onThreads(body -> made.getAndIncrement() == 0 ? new Thread(body) : null);
        builder.handle("a", recorder);
        builder.handle("b", recorder);
        assertThatIllegalStateException().isThrownBy(builder::start).withMessageContainingAll("refused", "test/b");
        eventually().until(() -> tasks().isEmpty());
        assertThat(recorder.calls).containsExactly("start", "stop");
    }
}
