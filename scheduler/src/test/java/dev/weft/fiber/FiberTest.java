package dev.weft.fiber;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.MountHook;
import dev.weft.fiber.internal.Task;
import dev.weft.testing.StrandKind;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FiberTest extends SchedulerFixture {
    @ParameterizedTest
    @EnumSource
    void givesItsResultAcrossAWait(StrandKind kind) throws Exception {
        AtomicInteger runs = new AtomicInteger();
        Fiber<Strand> fiber = kind.start(scheduler, () -> {
            runs.incrementAndGet();
            Fiber.sleep(1);
            return Strand.current();
        });

        assertThat(fiber.get()).isSameAs(fiber);
        assertThat(fiber.isFiber()).isEqualTo(kind != StrandKind.THREAD);
        assertThat(fiber.isAlive()).isFalse();
        assertThat(runs).hasValue(1);
        assertThat(log.messages("is pinned")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void handsItsFailureToEveryJoinerAndLogsNothing(StrandKind kind) {
        IOException failure = new IOException("boom");
        Fiber<Object> failing = start(() -> {
            Strand.park();
            throw failure;
        });
        List<Fiber<Object>> joiners = List.of(kind.start(scheduler, failing::get), kind.start(single, failing::get));
        joiners.forEach(schedulers::awaitWaiting);

        failing.unpark();

        for (Fiber<Object> joiner : joiners) {
            assertThatThrownBy(joiner::get).rootCause().isSameAs(failure);
        }
        assertThat(log.messages("\"test\" failed")).isEmpty();
    }

    @Test
    void logsAFailureThatNobodyAwaits() {
        Error failure = new AssertionError("boom");
        Fiber<Object> fiber = start(() -> {
            throw failure;
        });

        eventually().until(() -> !fiber.isAlive());

        assertThat(log.records("\"test\" failed"))
                .singleElement()
                .satisfies(record -> assertThat(record.getThrown()).isSameAs(failure));
    }

    @ParameterizedTest
    @EnumSource
    void aTimedJoinGivesUpAndLeavesTheFiberRunning(StrandKind kind) throws Exception {
        Fiber<Void> parked = Fiber.start(scheduler, "parked", () -> Strand.park());

        Fiber<Void> joiner = kind.start(scheduler, () -> parked.get(5, TimeUnit.MILLISECONDS));

        assertThatThrownBy(joiner::get).hasCauseInstanceOf(TimeoutException.class);
        assertThatThrownBy(() -> parked.join(0, TimeUnit.SECONDS)).hasMessageContaining("\"parked\" did not end");
        assertThatThrownBy(() -> parked.join(Duration.ofMillis(2))).hasMessageContaining("within 2 ms");
        assertThat(parked.isAlive()).isTrue();
        parked.unpark();
        assertThat(parked.get(Long.MAX_VALUE, TimeUnit.DAYS)).isNull();
    }

    @Test
    void aTreeOfFibersAddsUpWithoutPinning() throws Exception {
        assertThat(start(() -> leaves(14)).get()).isEqualTo(1 << 14);
        assertThat(log.messages("is pinned")).isEmpty();
    }

    private static int leaves(int depth) throws Exception {
        if (depth == 0) {
            return 1;
        }
        Fiber<Integer> left = Fiber.start(() -> leaves(depth - 1));
        Fiber<Integer> right = Fiber.start(() -> leaves(depth - 1));
        return left.get() + right.get();
    }

    @Test
    void aChildRunsOnItsParentsScheduler() throws Exception {
        Callable<Engine> own = () -> Task.current().engine();

        assertThat(start(() -> Fiber.start(own).get()).get()).isSameAs(scheduler);
        assertThat(Fiber.start(own).get()).isNotIn(scheduler, single);
    }

    @Test
    void unwovenBodiesGetThreadsAndOneLogLine() throws Exception {
        for (int i = 0; i < 3; i++) {
            assertThat(StrandKind.THREAD
                            .start(scheduler, () -> Strand.current().isFiber())
                            .get())
                    .isFalse();
        }

        assertThat(log.messages("is not woven")).singleElement().asString().contains("weft-maven-plugin");
    }

    @Test
    void aPlainThreadIsAStrand() throws Exception {
        FutureTask<Strand> ask = new FutureTask<>(Strand::current);
        Thread thread = new Thread(ask, "plain");
        thread.start();
        thread.join();

        assertThat(ask.get().name()).isEqualTo("plain");
        assertThat(ask.get().isFiber()).isFalse();
        assertThat(ask.get().isAlive()).isFalse();
        assertThat(Strand.current()).isSameAs(Strand.current()).matches(Strand::isAlive);
    }

    @ParameterizedTest
    @EnumSource
    void localsFollowTheirStrandAndAreNotInherited(StrandKind kind) throws Exception {
        FiberLocal<Integer> local = FiberLocal.withInitial(() -> -1);
        List<Fiber<List<Integer>>> fibers = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            int own = i;
            fibers.add(kind.start(scheduler, () -> {
                local.set(own);
                int inChild = Fiber.start(() -> local.get()).get();
                Fiber.sleep(1);
                int kept = local.get();
                local.remove();
                return List.of(inChild, kept, local.get());
            }));
        }

        for (int i = 0; i < 20; i++) {
            assertThat(fibers.get(i).get()).containsExactly(-1, i, -1);
        }
    }

    @Test
    void aLocalKeepsNullAsAValue() {
        FiberLocal<String> local = FiberLocal.withInitial(() -> "initial");

        local.set(null);

        assertThat(local.get()).isNull();
        local.remove();
    }

    @Test
    void mountHooksCarryAThreadLocalWithTheirFiberOnly() throws Exception {
        ThreadLocal<String> context = new ThreadLocal<>();
        Fiber<String> hooked = Fiber.start(single, "hooked", () -> {
            context.set("mine");
            Task.current().setMountHook(new MountHook() {
                @Override
                public void mounted() {
                    context.set("mine again");
                }

                @Override
                public void unmounting() {
                    context.remove();
                }
            });
            Strand.park();
            return context.get();
        });
        schedulers.awaitWaiting(hooked);

        assertThat(Fiber.start(single, "between", () -> context.get()).get()).isNull();
        hooked.unpark();
        assertThat(hooked.get()).isEqualTo("mine again");
        assertThat(Fiber.start(single, "after", () -> context.get()).get()).isNull();
    }

    @ParameterizedTest
    @EnumSource
    void aWaitSaysWhatItIsFor(StrandKind kind) {
        Fiber<Void> sleeper = kind.start(scheduler, () -> sleepForEver());
        Fiber<Void> joiner = kind.start(scheduler, () -> sleeper.get());
        Fiber<Void> awaiter = kind.start(scheduler, () -> Fiber.await(new CompletableFuture<Void>()));

        assertThat(schedulers.awaitWaiting(sleeper)).isEqualTo("the end of a sleep");
        assertThat(schedulers.awaitWaiting(joiner)).isEqualTo("the end of a fiber");
        assertThat(schedulers.awaitWaiting(awaiter)).isEqualTo("a CompletionStage");
        assertThat(Task.current().waitingFor()).isNull();
    }
}
