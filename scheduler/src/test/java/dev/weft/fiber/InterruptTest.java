package dev.weft.fiber;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fiber.internal.ManualEngine;
import dev.weft.testing.StrandKind;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class InterruptTest extends SchedulerFixture {
    @ParameterizedTest
    @EnumSource
    void endsASleepAndClearsTheFlag(StrandKind kind) throws Exception {
        Fiber<Boolean> fiber = kind.start(scheduler, () -> {
            try {
                sleepForEver();
                return null;
            } catch (InterruptedException expected) {
                Fiber.sleep(1);
                return Strand.current().isInterrupted();
            }
        });
        schedulers.awaitWaiting(fiber);

        fiber.interrupt();

        assertThat(fiber.get()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void endsAParkAndKeepsTheFlag(StrandKind kind) throws Exception {
        Fiber<Boolean> fiber = kind.start(scheduler, () -> {
            Strand.park();
            Strand.park();
            return Thread.interrupted();
        });
        schedulers.awaitWaiting(fiber);

        fiber.interrupt();

        assertThat(fiber.get()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void reachesARunningStrandAndEndsItsNextWait(StrandKind kind) throws Exception {
        CountDownLatch running = new CountDownLatch(1);
        Fiber<Void> fiber = kind.start(scheduler, () -> {
            running.countDown();
            computeUntil(() -> false);
            return sleepForEver();
        });
        running.await();

        fiber.interrupt();

        assertThatThrownBy(fiber::get).hasCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void endsAThreadSleepOnTheCarrier() {
        AtomicReference<Thread> carrier = new AtomicReference<>(Thread.currentThread());
        Fiber<Void> fiber = start(() -> {
            carrier.set(Thread.currentThread());
            Thread.sleep(FOR_EVER);
            return null;
        });
        eventually().until(() -> carrier.get().getState() == Thread.State.TIMED_WAITING);

        fiber.interrupt();

        assertThatThrownBy(fiber::get).hasCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void waitsForAFiberThatHasNotBegun() throws Exception {
        ManualEngine engine = new ManualEngine();
        Fiber<Boolean> fiber =
                Fiber.start(engine, "late", () -> Thread.currentThread().isInterrupted());

        fiber.interrupt();

        assertThat(fiber.isInterrupted()).isTrue();
        engine.runAll();
        assertThat(Thread.interrupted()).isFalse();
        assertThat(fiber.get()).isTrue();
    }

    @Test
    void aFlagSetOnTheCarrierFollowsItsFiberAndReachesNoOther() throws Exception {
        List<Fiber<Integer>> fibers = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            boolean flagged = i % 2 == 0;
            fibers.add(start(() -> {
                if (flagged) {
                    Thread.currentThread().interrupt();
                }
                int wrong = 0;
                for (int turn = 0; turn < 2_000; turn++) {
                    Strand.yieldNow();
                    wrong += Thread.currentThread().isInterrupted() == flagged ? 0 : 1;
                }
                return wrong;
            }));
        }

        for (Fiber<Integer> fiber : fibers) {
            assertThat(fiber.get()).isZero();
        }
    }

    @Test
    void aFlagEndsWithItsFiber() throws Exception {
        Fiber<Fiber<Boolean>> first = Fiber.start(single, "first", () -> {
            Thread.currentThread().interrupt();
            return Fiber.start(() -> Thread.interrupted());
        });

        assertThat(first.get().get()).isFalse();
    }

    @Test
    void aFlagLeftByAForkedTaskReachesNoFiber() throws Exception {
        for (int round = 0; round < 20; round++) {
            Fiber<Fiber<Boolean>> parent = Fiber.start(single, "parent", () -> {
                Fiber<Boolean> inTheDeque = Fiber.start(() -> Thread.interrupted());
                Fiber.start(() -> {});
                var unused = ForkJoinTask.adapt(() -> Thread.currentThread().interrupt())
                        .fork();
                return inTheDeque;
            });

            assertThat(parent.get().get()).isFalse();
        }
    }

    @Test
    void racingInterruptsAreEachSeenOnceAndOnlyByTheirTarget() throws Exception {
        int rounds = 3_000;
        AtomicBoolean done = new AtomicBoolean();
        Strand test = Strand.current();
        Fiber<Boolean> bystander = Fiber.start(single, "bystander", () -> {
            while (!done.get() && !Thread.currentThread().isInterrupted()) {
                Strand.yieldNow();
            }
            return Thread.interrupted();
        });
        Fiber<Boolean> target = Fiber.start(single, "target", () -> {
            for (int seen = 0; seen < rounds; seen++) {
                while (!Thread.interrupted()) {
                    Strand.yieldNow();
                }
                test.unpark();
            }
            Strand.yieldNow();
            return Thread.interrupted();
        });

        for (int i = 0; i < rounds; i++) {
            target.interrupt();
            Strand.park();
        }

        assertThat(target.get()).isFalse();
        done.set(true);
        assertThat(bystander.get()).isFalse();
    }
}
