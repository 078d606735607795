package dev.weft.ring;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Latch;
import dev.weft.ring.RingClosedException.Reason;
import dev.weft.ring.RingConsumer.State;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Idling, shutting down, halting and closing. */
class RingEndTest extends RingFixture {
    private final Recorder recorder = new Recorder();
    private final Latch gate = new Latch("the gate");
    private final AtomicReference<Ring<Cell>> own = new AtomicReference<>();
    private final List<Thread> threads = new ArrayList<>();
    private final CompletableFuture<Void> threadsMayRun = new CompletableFuture<>();

    private final ThreadFactory held = body -> {
        threads.add(new Thread(() -> {
            threadsMayRun.join();
            body.run();
        }));
        return threads.get(threads.size() - 1);
    };

    private final Recorder gated = new Recorder() {
        @Override
        public void onEvent(Cell cell, long sequence) throws Exception {
            gate.await();
            super.onEvent(cell, sequence);
        }
    };

    @Test
    void shutdownWaitsForConsumersThatHaveNotBegunToRun() throws Exception {
        RingBuilder<Cell> builder = builder(8).onThreads(held);
        Stage first = builder.pool("a", List.of(new Recorder(), new Recorder()));
        builder.handle("b", recorder).after(first);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 3);
        Fiber<List<String>> shutdown = Fiber.start(scheduler, "shutdown", () -> {
            drain(ring);
            return List.copyOf(recorder.calls);
        });
        assertThat(schedulers.awaitWaiting(shutdown)).isEqualTo("the draining of ring \"test\"");
        threadsMayRun.complete(null);
        assertThat(shutdown.get()).containsSubsequence("0", "1", "2", "stop");
        assertThat(scheduler.pinCount()).isZero();
    }

    @Test
    void haltedBeforeItsFirstInstructionAThreadCleansUpOnceAndExits() throws Exception {
        RingBuilder<Cell> builder = builder(8).onThreads(held);
        builder.handle("a", recorder);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 3);
        ring.halt();
        threadsMayRun.complete(null);
        threads.get(0).join();
        assertThat(recorder.calls).containsExactly("start", "stop");
        assertThat(ring.backlog()).isEqualTo(3);
    }

    @Test
    void idleThreadsParkWithNoTimeoutAndTheNextEventWakesThem() throws Exception {
        threadsMayRun.complete(null);
        RingBuilder<Cell> builder = builder(8);
        Stage first = builder.handle("a", new Recorder()).onThreads(held);
        builder.handle("b", recorder).after(first).onThreads(held);
        Ring<Cell> ring = start(builder);
        awaitWaiting(2, "an event for stage");
        assertThat(threads).hasSize(2);
        eventually().until(() -> threads.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING));
        publish(ring, 0, 1);
        eventually().until(() -> recorder.values.size() == 1);
    }

    @Test
    void idleFibersHoldNoCarrier() throws Exception {
        RingBuilder<Cell> builder = builder(8);
        Stage first = builder.handle("a", new Recorder());
        builder.handle("b", recorder).after(first);
        Ring<Cell> ring = start(builder);
        awaitWaiting(2, "an event for stage");
        assertThat(tasks()).allMatch(task -> task.isFiber() && !task.isRunning() && !task.isBlocked());
        publish(ring, 0, 1);
        eventually().until(() -> recorder.values.size() == 1);
    }

    @ParameterizedTest
    @EnumSource
    void shutdownHaltsAtItsDeadline(Driver driver) throws Exception {
        RingBuilder<Cell> builder = builder(8, driver);
        Stage stage = builder.handle("a", gated);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 3);
        awaitWaiting(1, "the gate");
        assertThat(ring.shutdown(Duration.ofMillis(5))).isFalse();
        gate.open();
        assertThat(only(stage).awaitStop(PATIENCE)).isTrue();
        assertThat(gated.values).containsExactly(0L);
        assertThat(ring.backlog()).isEqualTo(2);
    }

    @Test
    void anInterruptedShutdownKeepsItsDeadline() throws Exception {
        RingBuilder<Cell> builder = builder(8);
        Stage stage = builder.handle("a", gated);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 1);
        awaitWaiting(1, "the gate");
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> ring.shutdown(Duration.ofMillis(5))).isInstanceOf(InterruptedException.class);
        eventually().until(() -> only(stage).state() == State.HALTING);
        gate.open();
    }

    @Test
    void aShutdownKeepsItsDeadlineWhenItsCallersSchedulerCloses() throws Exception {
        RingBuilder<Cell> builder = builder(8);
        Stage stage = builder.handle("a", gated);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 1);
        awaitWaiting(1, "the gate");
        Scheduler callers = schedulers.withCarriers(1);
        Fiber<Boolean> shutdown = Fiber.start(callers, "shutdown", () -> {
            Thread.currentThread().interrupt();
            return ring.shutdown(Duration.ofMillis(100));
        });
        assertThatThrownBy(shutdown::get).hasCauseInstanceOf(InterruptedException.class);
        callers.close();
        eventually().until(() -> only(stage).state() == State.HALTING);
        gate.open();
    }

    @ParameterizedTest
    @EnumSource
    void shutdownWaitsForAClaimMadeBeforeItAndForAHaltedConsumer(Driver driver) throws Exception {
        RingBuilder<Cell> builder = builder(8, driver);
        Stage stage = builder.handle("a", recorder);
        Ring<Cell> ring = start(builder);
        stop(only(stage));
        long sequence = ring.claim();
        Fiber<Boolean> shutdown = Fiber.start(scheduler, "shutdown", () -> ring.shutdown(PATIENCE));
        schedulers.awaitWaiting(shutdown);
        resume(only(stage));
        ring.get(sequence).value = 7;
        ring.publish(sequence);
        assertThat(shutdown.get()).isTrue();
        assertThat(recorder.values).containsExactly(7L);
        assertThatThrownBy(only(stage)::resume).isInstanceOf(RingClosedException.class);
    }

    @ParameterizedTest
    @CsvSource({"SHUT_DOWN, it was shut down", "HALTED, it was halted"})
    void closingWakesEveryWaitingProducerWithTheReason(Reason reason, String words) throws Exception {
        RingBuilder<Cell> builder = builder(1);
        builder.handle("a", gated);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 1);
        List<Fiber<Long>> producers = new ArrayList<>();
        for (StrandKind kind : StrandKind.values()) {
            producers.add(kind.start(scheduler, () -> ring.claim()));
        }
        awaitWaiting(3, "room");
        if (reason == Reason.HALTED) {
            ring.halt();
        } else {
            Fiber.start(scheduler, "shutdown", () -> ring.shutdown(PATIENCE));
        }
        for (Fiber<Long> producer : producers) {
            assertThatThrownBy(producer::get)
                    .cause()
                    .hasMessage("ring \"test\" is closed: " + words)
                    .matches(closed -> ((RingClosedException) closed).reason() == reason);
        }
        assertThat(ring.isClosed()).isTrue();
        assertThatThrownBy(() -> ring.tryPublish(SET, 1L)).isInstanceOf(RingClosedException.class);
        gate.open();
    }

    @ParameterizedTest
    @EnumSource
    void closesFromItsHandlerItsErrorHandlerAndTwiceFromOutside(Driver driver) throws Exception {
        Recorder closing = new Recorder() {
            @Override
            public void onEvent(Cell cell, long sequence) throws Exception {
                own.get().close();
                super.onEvent(cell, sequence);
                throw new Exception("for the error handler");
            }
        };
        RingBuilder<Cell> builder = builder(2, driver).onError((consumer, error, cell, sequence) -> {
            own.get().close();
            closing.calls.add(Thread.currentThread().isInterrupted() ? "waited for itself" : "error");
        });
        builder.handle("a", closing);
        own.set(start(builder));
        publish(own.get(), 0, 1);
        eventually().until(own.get()::isClosed);
        own.get().close();
        own.get().close();
        assertThat(closing.calls).containsExactly("start", "[1", "0", "error", "]", "stop");
    }

    @Test
    void aHandlerMayShutItsOwnRingDown() throws Exception {
        RingBuilder<Cell> builder = builder(4).singleProducer();
        Stage first = builder.handle(
                "a",
                (cell, sequence) -> assertThat(own.get().shutdown(PATIENCE)).isFalse());
        Stage last = builder.handle("b", recorder).after(first);
        own.set(start(builder));
        own.get().publishAll(SET, range(0, 4));
        assertThat(only(last).awaitStop(PATIENCE)).isTrue();
        assertThat(recorder.values).isEqualTo(range(0, 4));
    }

    @Test
    void closeInterruptsAHandlerThatOutstaysItsGraceAndKeepsTheCallersFlag() throws Exception {
        RingBuilder<Cell> builder = builder(2);
        Stage stage = builder.handle("a", gated);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 1);
        awaitWaiting(1, "the gate");
        Thread.currentThread().interrupt();
        ring.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(only(stage).awaitStop(PATIENCE)).isTrue();
        assertThat(gated.calls).containsOnlyOnce("stop");
        assertThat(takeErrors()).singleElement().matches(reported -> reported.error() instanceof InterruptedException);
    }
}
