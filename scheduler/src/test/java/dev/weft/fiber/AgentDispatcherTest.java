package dev.weft.fiber;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.internal.Latch;
import dev.weft.testing.LogCapture;
import dev.weft.testing.Schedulers;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class AgentDispatcherTest {
    /** A slow machine must not be taken for a stuck fiber. */
    private static final SchedulerConfig PATIENT = SchedulerConfig.defaults().withStuckWarning(Duration.ofMinutes(1));

    @RegisterExtension
    final LogCapture log = new LogCapture();

    @RegisterExtension
    final Schedulers schedulers = new Schedulers();

    private Scheduler parking() {
        return schedulers.agentDispatcher(IdleStrategy.parking(), PATIENT);
    }

    @ParameterizedTest
    @MethodSource("dev.weft.agent.AgentRunnerTest#strategies")
    void everyStrategyRunsAllFibersOnOneThreadThatEndsWithTheScheduler(IdleStrategy idle) throws Exception {
        Scheduler scheduler = schedulers.agentDispatcher(idle, PATIENT);
        Set<Thread> threads = new HashSet<>();
        for (int i = 0; i < 10; i++) {
            Callable<Thread> body = () -> {
                Strand.sleep(1);
                Fiber.blocking(() -> 1);
                return Thread.currentThread();
            };
            threads.add(Fiber.start(scheduler, "f", body).get());
        }
        assertThat(schedulers.threads("dispatcher")).hasSize(1).containsAll(threads);
        scheduler.close();
        assertThat(schedulers.threads("")).isEmpty();
        assertThat(log.messages("")).isEmpty();
    }

    @Test
    void fibersRunInTheOrderInWhichTheyBecameRunnableWhetherOrNotTheyPin() throws Exception {
        Scheduler scheduler = parking();
        List<Integer> suspending = relay(scheduler, 0);
        assertThat(suspending.subList(0, 8)).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
        assertThat(suspending).hasSize(8 * 50);
        for (int pinned : new int[] {0, 0b1, 0b1010_0110, 0b1111_1111}) {
            assertThat(relay(scheduler, pinned)).isEqualTo(suspending);
        }
    }

    /** Fibers that wake each other at random, but from a seed. They share plain lists, which needs one at a time. */
    private static List<Integer> relay(Scheduler scheduler, int pinnedMask) throws Exception {
        List<Integer> order = new ArrayList<>();
        List<Latch> waiting = new ArrayList<>();
        Random random = new Random(7);
        int[] live = {8};
        Callable<Object> root = () -> {
            List<Fiber<Object>> fibers = new ArrayList<>();
            for (int i = 0; i < 8; i++) {
                int id = i;
                Callable<Object> body = () -> {
                    for (int round = 0; round < 50; round++) {
                        order.add(id);
                        while (!waiting.isEmpty() && (waiting.size() == live[0] - 1 || random.nextInt(3) == 0)) {
                            waiting.remove(random.nextInt(waiting.size())).open();
                        }
                        if (live[0] > 1) {
                            Latch mine = new Latch("its turn");
                            waiting.add(mine);
                            mine.await();
                        }
                    }
                    if (--live[0] == waiting.size() && live[0] > 0) {
                        waiting.remove(0).open();
                    }
                    return id;
                };
                fibers.add(((pinnedMask >> i & 1) == 0 ? StrandKind.FIBER : StrandKind.PINNED).start(scheduler, body));
            }
            for (Fiber<Object> fiber : fibers) {
                fiber.join();
            }
            return order;
        };
        Fiber.start(scheduler, "root", root).join();
        return order;
    }

    @Test
    void pinnedFibersThatTimeOutStillRunOneAtATime() throws Exception {
        Scheduler scheduler = parking();
        AtomicInteger running = new AtomicInteger();
        Callable<Integer> body = () -> {
            int most = 0;
            for (int round = 0; round < 20; round++) {
                Strand.sleep(Duration.ofNanos(50_000));
                running.incrementAndGet();
                for (int i = 0; i < 200; i++) {
                    most = Math.max(most, running.get());
                    Thread.onSpinWait();
                }
                running.decrementAndGet();
            }
            return most;
        };
        List<Fiber<Integer>> fibers = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            fibers.add((i % 4 == 0 ? StrandKind.FIBER : StrandKind.PINNED).start(scheduler, body));
        }
        for (Fiber<Integer> fiber : fibers) {
            assertThat(fiber.get()).isOne();
        }
    }

    @Test
    void aFiberThatWantsTheLockOfAPinnedOneIsNoDeadlock() throws Exception {
        Scheduler scheduler = parking();
        Object lock = new Object();
        Latch release = new Latch("a third fiber");
        Callable<String> holder = () -> {
            synchronized (lock) {
                release.await();
                return "held";
            }
        };
        Callable<String> rival = () -> {
            synchronized (lock) {
                return "got it";
            }
        };
        Fiber<String> first = Fiber.start(scheduler, "holder", holder);
        Fiber<String> second = Fiber.start(scheduler, "rival", rival);
        Fiber.start(scheduler, "releaser", release::open);
        assertThat(List.of(first.get(), second.get())).containsExactly("held", "got it");
        eventually().until(() -> !log.messages("\"rival\" has held a carrier").isEmpty());
        assertThat(scheduler.pinCount()).isPositive();
    }

    @Test
    void aPinnedFiberGoesOnWhenItsRivalsHaveTakenEverySpare() throws Exception {
        Scheduler scheduler = schedulers.agentDispatcher(IdleStrategy.parking(), PATIENT.withMaxSpares(1));
        Object lock = new Object();
        Latch release = new Latch("the test");
        Callable<String> body = () -> {
            synchronized (lock) {
                release.await();
                return "done";
            }
        };
        List<Fiber<String>> fibers = Stream.generate(() -> Fiber.start(scheduler, "f", body))
                .limit(3)
                .toList();
        eventually()
                .until(() -> schedulers.threads("dispatcher").stream()
                                .filter(thread -> thread.getState() == Thread.State.BLOCKED)
                                .count()
                        == 2);
        release.open();
        for (Fiber<String> fiber : fibers) {
            assertThat(fiber.get()).isEqualTo("done");
        }
    }

    @Test
    void aFiberThatComputesForEverIsReportedAndPassedEvenAfterTheOverseerHasSlept() throws Exception {
        Scheduler scheduler = schedulers.agentDispatcher(
                IdleStrategy.parking(), SchedulerConfig.defaults().withStuckWarning(Duration.ofMillis(30)));
        eventually()
                .until(() -> schedulers.threads("timer").stream().anyMatch(t -> t.getState() == Thread.State.WAITING));
        AtomicBoolean done = new AtomicBoolean();
        Fiber<?> spinner = Fiber.start(scheduler, "spinner", () -> {
            while (!done.get()) {
                Thread.onSpinWait();
            }
        });
        Fiber.start(scheduler, "ender", () -> done.set(true));
        spinner.join();
        eventually().until(() -> log.messages("\"spinner\" has held a carrier").size() == 1);
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptEndsAWaitAndClosingEndsTheNext(StrandKind kind) throws Exception {
        Scheduler scheduler = parking();
        AtomicBoolean interrupted = new AtomicBoolean();
        Fiber<Object> fiber = kind.start(scheduler, () -> {
            try {
                new Latch("the first").await();
            } catch (InterruptedException e) {
                interrupted.set(true);
            }
            new Latch("the second").await();
            return "never";
        });
        schedulers.awaitWaiting(fiber);
        fiber.interrupt();
        eventually().untilTrue(interrupted);
        scheduler.close();
        assertThatThrownBy(fiber::get).cause().hasMessageContaining("killed");
        assertThat(schedulers.threads("")).isEmpty();
    }

    @Test
    void aPinPastTheLimitIsAnErrorAndTheRestGoOn() throws Exception {
        Scheduler scheduler = schedulers.agentDispatcher(IdleStrategy.parking(), PATIENT.withMaxPinned(1));
        Latch release = new Latch("the test");
        Callable<String> body = () -> {
            release.await();
            return "done";
        };
        Fiber<String> first = StrandKind.PINNED.start(scheduler, body);
        assertThatThrownBy(StrandKind.PINNED.start(scheduler, body)::get)
                .cause()
                .hasMessageContaining("already pinned");
        release.open();
        assertThat(first.get()).isEqualTo("done");
    }

    @Test
    void aParallelStreamFinishes() throws Exception {
        Callable<Integer> sum = () -> IntStream.rangeClosed(1, 1000).parallel().sum();
        assertThat(Fiber.start(parking(), "sum", sum).get()).isEqualTo(500_500);
    }

    @Test
    void aStrategyThatThrowsIsLoggedAndFibersStillRun() throws Exception {
        IdleStrategy broken = () -> {
            throw new IllegalStateException("broken");
        };
        Scheduler scheduler = schedulers.agentDispatcher(broken, PATIENT);
        eventually().until(() -> !log.messages("idle strategy").isEmpty());
        Callable<Integer> one = () -> 1;
        assertThat(Fiber.start(scheduler, "f", one).get()).isOne();
    }
}
