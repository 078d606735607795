package dev.weft.fiber;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.StrandKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@link Fiber#await} and {@link Fiber#blocking}. */
class BlockingTest extends SchedulerFixture {
    @ParameterizedTest
    @EnumSource
    void awaitGivesTheValueOfAStage(StrandKind kind) throws Exception {
        CompletableFuture<String> stage = new CompletableFuture<>();
        Fiber<String> fiber = kind.start(scheduler, () -> Fiber.await(stage) + Fiber.await(stage));
        schedulers.awaitWaiting(fiber);

        stage.complete("a");

        assertThat(fiber.get()).isEqualTo("aa");
    }

    @ParameterizedTest
    @EnumSource
    void aBlockingCallSeesItsCallersLocalsAndLeavesNoneBehind(StrandKind kind) throws Exception {
        FiberLocal<String> tenant = new FiberLocal<>();
        Executor oneThread = Runnable::run;

        Fiber<String> caller = kind.start(scheduler, () -> {
            tenant.set("outer");
            Callable<String> readAndChange = () -> {
                String seen = tenant.get();
                tenant.set("inner");
                return seen;
            };
            return Fiber.blocking(readAndChange) + Fiber.blocking(readAndChange, oneThread) + tenant.get();
        });

        assertThat(caller.get()).isEqualTo("outerouterouter");
        assertThat(Fiber.blocking(tenant::get)).isNull();
    }

    @Test
    void aBlockingCallInsideAnotherTakesNoSecondThread() throws Exception {
        Fiber<Boolean> caller = start(() -> Fiber.blocking(() -> {
            Thread outer = Thread.currentThread();
            return Fiber.blocking(Thread::currentThread) == outer;
        }));

        assertThat(caller.get()).isTrue();
    }

    @Test
    void awaitThrowsAsGetDoes() {
        IOException failure = new IOException("boom");
        CompletableFuture<String> cancelled = new CompletableFuture<>();
        cancelled.cancel(false);

        assertThatThrownBy(() ->
                        Fiber.await(CompletableFuture.failedFuture(failure).thenApply(value -> value)))
                .isInstanceOf(ExecutionException.class)
                .cause()
                .isSameAs(failure);
        assertThatThrownBy(() -> Fiber.await(cancelled)).isInstanceOf(CancellationException.class);
    }

    @Test
    void moreBlockingCallsThanCarriersLeaveOthersRunning() throws Exception {
        CountDownLatch blocked = new CountDownLatch(20);
        CountDownLatch gate = new CountDownLatch(1);
        List<Fiber<Boolean>> callers = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            callers.add(start(() -> Fiber.blocking(() -> {
                blocked.countDown();
                return gate.await(1, TimeUnit.HOURS);
            })));
        }
        blocked.await();

        assertThat(start(() -> "answered").get()).isEqualTo("answered");
        assertThat(schedulers.threads("carrier")).hasSizeLessThanOrEqualTo(2);
        gate.countDown();
        joinAll(callers);
    }

    @Test
    void callsBeyondTheLimitQueue() throws Exception {
        Scheduler limited = schedulers.with(SchedulerConfig.defaults().withMaxBlocking(2));
        CompletableFuture<Void> gate = new CompletableFuture<>();
        List<Fiber<Void>> callers = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            callers.add(Fiber.start(limited, "caller", () -> Fiber.blocking(gate::get)));
        }
        callers.forEach(schedulers::awaitWaiting);

        gate.complete(null);

        joinAll(callers);
        assertThat(schedulers.threads("blocking")).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void aCallThrowsItsOwnFailure(StrandKind kind) {
        IOException checked = new IOException("boom");
        Error error = new LinkageError("boom");

        Fiber<Object> first = kind.start(
                scheduler,
                () -> Fiber.blocking(() -> {
                    throw checked;
                }));
        Fiber<Object> second = kind.start(
                scheduler,
                () -> Fiber.blocking(() -> {
                    throw error;
                }));

        assertThatThrownBy(first::get).cause().isSameAs(checked);
        assertThatThrownBy(second::get).cause().isSameAs(error);
    }

    @ParameterizedTest
    @EnumSource
    void interruptingTheCallerInterruptsTheCall(StrandKind kind) throws Exception {
        CountDownLatch begun = new CountDownLatch(1);
        CountDownLatch ended = new CountDownLatch(1);
        Fiber<Boolean> caller = kind.start(
                scheduler,
                () -> Fiber.blocking(() -> {
                    begun.countDown();
                    try {
                        return new CountDownLatch(1).await(1, TimeUnit.HOURS);
                    } finally {
                        ended.countDown();
                    }
                }));
        begun.await();

        caller.interrupt();

        assertThatThrownBy(caller::get).hasCauseInstanceOf(InterruptedException.class);
        ended.await();
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptedCallerMakesNoCall(StrandKind kind) {
        AtomicInteger calls = new AtomicInteger();

        Fiber<Integer> caller = kind.start(scheduler, () -> {
            Strand.current().interrupt();
            return Fiber.blocking(calls::incrementAndGet);
        });

        assertThatThrownBy(caller::get).hasCauseInstanceOf(InterruptedException.class);
        assertThat(calls).hasValue(0);
    }

    @ParameterizedTest
    @EnumSource
    void aGivenExecutorMakesTheCall(StrandKind kind) throws Exception {
        Executor executor = call -> new Thread(call, "given").start();

        Fiber<String> caller = kind.start(
                scheduler, () -> Fiber.blocking(() -> Thread.currentThread().getName(), executor));

        assertThat(caller.get()).isEqualTo("given");
    }
}
