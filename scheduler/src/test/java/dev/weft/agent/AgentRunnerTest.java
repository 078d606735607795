package dev.weft.agent;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fiber.Scheduler;
import dev.weft.fiber.Strand;
import dev.weft.fiber.internal.LogLimit;
import dev.weft.testing.LogCapture;
import dev.weft.testing.Schedulers;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class AgentRunnerTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    @RegisterExtension
    final LogCapture log = new LogCapture();

    @RegisterExtension
    final Schedulers schedulers = new Schedulers();

    private final Probe probe = new Probe("p");

    static List<IdleStrategy> strategies() {
        return List.of(
                IdleStrategy.parking(),
                IdleStrategy.sleepingNanos(1_000),
                IdleStrategy.sleepingMillis(1),
                IdleStrategy.yielding(),
                IdleStrategy.backoff(),
                IdleStrategy.busySpin(),
                IdleStrategy.noOp());
    }

    @ParameterizedTest
    @MethodSource("strategies")
    void everyStrategyServes(IdleStrategy idle) {
        ConcurrentLinkedQueue<Integer> in = new ConcurrentLinkedQueue<>();
        List<Integer> out = new CopyOnWriteArrayList<>();
        probe.work = () -> {
            Integer next = in.poll();
            return next != null && out.add(next) ? 1 : 0;
        };
        try (AgentRunner runner = AgentRunner.start(probe, idle)) {
            for (int i = 0; i < 20; i++) {
                in.add(i);
                runner.wake();
                eventually().until(in::isEmpty);
            }
        }
        assertThat(out).isEqualTo(IntStream.range(0, 20).boxed().toList());
        assertThat(probe.hooks).containsExactly("start p", "close p");
    }

    @Test
    void anIdleAgentIsNotCalledUntilItIsWoken() {
        try (AgentRunner runner = AgentRunner.start(probe, IdleStrategy.parking())) {
            eventually().until(() -> probe.steps.get() == 1 && probe.thread.getState() == Thread.State.WAITING);
            eventually().during(Duration.ofMillis(50)).until(() -> probe.steps.get() == 1);
            runner.wake();
            eventually().until(() -> probe.steps.get() == 2);
        }
    }

    @Test
    void closingEndsALongPauseButInterruptsNoStepOrHook() {
        for (int round = 0; round < 300; round++) {
            Probe each = new Probe("p");
            each.work = () -> {
                assertThat(Thread.currentThread().isInterrupted()).isFalse();
                return 0;
            };
            AgentRunner runner = AgentRunner.start(
                    each, round % 2 == 0 ? IdleStrategy.sleepingMillis(3_600_000) : IdleStrategy.busySpin());
            if (round % 3 != 0) {
                eventually().until(() -> each.steps.get() > 0);
            }
            runner.close();
            runner.close();
            assertThat(each.hooks).containsExactly("start p", "close p");
            assertThat(runner.state()).isEqualTo(AgentState.CLOSED);
        }
        assertThat(log.messages("")).isEmpty();
    }

    @Test
    void closingFromTheDutyCycleOrTheHandlerDoesNotJoinItself() throws Exception {
        for (boolean inHandler : new boolean[] {false, true}) {
            Probe each = new Probe("p");
            CompletableFuture<AgentRunner> runner = new CompletableFuture<>();
            each.work = () -> {
                if (inHandler) {
                    throw new IOException("for the handler");
                }
                runner.get().close();
                return 1;
            };
            runner.complete(AgentRunner.builder(each, IdleStrategy.backoff())
                    .closeTimeout(Duration.ofHours(1))
                    .onError((agent, error) -> runner.get().close())
                    .start());
            assertThat(runner.get().awaitEnd(PATIENCE)).isTrue();
            assertThat(each.steps).hasValue(1);
            assertThat(each.hooks).containsExactly("start p", "close p");
        }
    }

    @Test
    void aStepThatOverstaysTheCloseIsInterrupted() {
        probe.work = () -> {
            Thread.sleep(3_600_000);
            return 1;
        };
        AgentRunner runner = AgentRunner.builder(probe, IdleStrategy.parking())
                .closeTimeout(Duration.ofMillis(400))
                .start();
        eventually().until(() -> probe.steps.get() == 1);
        runner.close();
        assertThat(probe.hooks).containsExactly("start p", "close p");
        assertThat(log.messages("is interrupted")).hasSize(1);
    }

    @Test
    void aCloseThatCannotEndTheAgentSaysSo() throws Exception {
        Semaphore gate = new Semaphore(0);
        probe.work = () -> {
            gate.acquireUninterruptibly();
            return 1;
        };
        AgentRunner runner = AgentRunner.builder(probe, IdleStrategy.parking())
                .closeTimeout(Duration.ofMillis(10))
                .start();
        eventually().until(gate::hasQueuedThreads);
        assertThatThrownBy(runner::close).hasMessage("agent \"p\" ignores interrupts and is still running");
        gate.release();
        assertThat(runner.awaitEnd(PATIENCE)).isTrue();
    }

    @Test
    void anInterruptedCallerStillWaitsAndKeepsItsFlag() {
        AgentRunner runner = AgentRunner.start(probe, IdleStrategy.parking());
        Thread.currentThread().interrupt();
        runner.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(runner.state()).isEqualTo(AgentState.CLOSED);
    }

    @Test
    void anInterruptOfItsThreadIsAVisibleFailure() throws Exception {
        AgentRunner runner = AgentRunner.start(probe, IdleStrategy.parking());
        eventually().until(() -> probe.thread != null);
        probe.thread.interrupt();
        assertThat(runner.awaitEnd(PATIENCE)).isTrue();
        assertThat(runner.failure()).containsInstanceOf(InterruptedException.class);
        assertThat(log.messages("")).containsExactly("agent \"p\" has failed");
    }

    @ParameterizedTest
    @MethodSource("strategies")
    void closingItsSchedulerClosesIt(IdleStrategy idle) {
        Scheduler scheduler = schedulers.withCarriers(1);
        AgentRunner runner =
                AgentRunner.builder(probe, idle).scheduler(scheduler).start();
        eventually().until(() -> probe.steps.get() > 0);
        assertThat(schedulers.threads("p")).containsExactly(probe.thread);
        scheduler.close();
        assertThat(runner.state()).isEqualTo(AgentState.CLOSED);
        assertThat(probe.hooks).hasSize(2);
        assertThat(log.messages("")).isEmpty();
    }

    @Test
    void aFactoryMakesTheThread() {
        try (AgentRunner runner = AgentRunner.builder(probe, IdleStrategy.parking())
                .threadFactory(body -> new Thread(body, "mine"))
                .start()) {
            eventually().until(() -> runner.state() == AgentState.RUNNING);
            assertThat(probe.thread.getName()).isEqualTo("mine");
        }
    }

    @Test
    void anAgentThatAlwaysThrowsNeitherSpinsNorFloodsTheLog() {
        probe.work = () -> {
            throw new IOException("always");
        };
        long began = System.nanoTime();
        try (AgentRunner runner = AgentRunner.start(probe, IdleStrategy.parking())) {
            eventually().until(() -> runner.errorCount() > 50);
        }
        assertThat((long) probe.steps.get()).isLessThan(5 + (System.nanoTime() - began) / Life.RETRY_NANOS);
        assertThat(log.messages(""))
                .hasSize(LogLimit.ENTRIES + 1)
                .last()
                .asString()
                .contains("were not logged");
    }

    @Test
    void aStrategyThatThrowsIsReportedAndWorkGoesOn() {
        IdleStrategy broken = () -> {
            throw new IllegalStateException("broken");
        };
        try (AgentRunner runner = AgentRunner.start(probe, broken)) {
            eventually().until(() -> runner.errorCount() > 2 && probe.steps.get() > 2);
        }
        assertThat(log.records("threw").get(0).getThrown()).hasMessage("broken");
    }

    @Test
    void anAgentMayWaitInWeft() throws Exception {
        probe.work = () -> {
            Strand.sleep(Duration.ofMillis(1));
            probe.control.end();
            return 1;
        };
        assertThat(AgentRunner.start(probe, IdleStrategy.noOp()).awaitEnd(PATIENCE))
                .isTrue();
        assertThat(log.messages("")).isEmpty();
    }

    @Test
    void aParkingStrategyServesOneRunner() {
        IdleStrategy shared = IdleStrategy.parking();
        try (AgentRunner first = AgentRunner.start(probe, shared)) {
            assertThatThrownBy(() -> AgentRunner.start(new Probe("q"), shared))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll(first.toString(), "\"q\"");
        }
    }
}
