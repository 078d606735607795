package dev.weft.fiber;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Task;
import dev.weft.testing.StrandKind;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CloseTest extends SchedulerFixture {
    @ParameterizedTest
    @EnumSource
    void killsWaitingStrandsAndWakesTheirJoiners(StrandKind kind) throws Exception {
        Fiber<Void> victim = kind.start(single, () -> {
            while (true) {
                try {
                    sleepForEver();
                } catch (InterruptedException swallowed) {
                    Strand.yieldNow();
                }
            }
        });
        Fiber<Void> joiner = start(() -> victim.get());
        schedulers.awaitWaiting(victim);
        schedulers.awaitWaiting(joiner);

        single.close();

        assertThat(victim.isAlive()).isFalse();
        assertThatThrownBy(joiner::get).hasRootCauseInstanceOf(KilledError.class);
    }

    @Test
    void endsEveryFiberEvenIfTheCloserIsInterrupted() {
        List<Fiber<Void>> fibers = new ArrayList<>();
        for (int i = 0; i < 2_000; i++) {
            fibers.add(start(() -> sleepForEver()));
        }

        Thread.currentThread().interrupt();
        scheduler.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(fibers.stream().filter(Fiber::isAlive).count()).isZero();
        assertThat(schedulers.threads("")).isEmpty();
    }

    @Test
    void endsComputationsThatYield() throws Exception {
        CountDownLatch running = new CountDownLatch(2);
        AtomicBoolean testIsOver = new AtomicBoolean();
        Runnable computation = () -> {
            running.countDown();
            while (!testIsOver.get()) {
                Strand.yieldNow();
            }
        };
        List<Fiber<Void>> fibers =
                List.of(Fiber.start(single, "a", computation), Fiber.start(single, "b", computation));
        running.await();

        single.close();

        testIsOver.set(true);
        for (Fiber<Void> fiber : fibers) {
            assertThatThrownBy(() -> fiber.get(0, TimeUnit.SECONDS)).hasCauseInstanceOf(KilledError.class);
        }
    }

    @Test
    void leavesNoThreadFiftyTimesOver() {
        int beans = ManagementFactory.getPlatformMBeanServer().getMBeanCount();
        for (int round = 0; round < 50; round++) {
            List<Scheduler> pair = List.of(schedulers.withCarriers(2), schedulers.withCarriers(1));
            List<Fiber<?>> fibers = new ArrayList<>();
            for (Scheduler each : pair) {
                for (StrandKind kind : StrandKind.values()) {
                    fibers.add(kind.start(each, () -> sleepForEver()));
                }
                fibers.add(Fiber.start(each, "blocking", () -> Fiber.blocking(() -> sleepForEver())));
                each.schedule(Duration.ofHours(1), () -> {});
            }
            if (round % 2 == 0) {
                fibers.forEach(schedulers::awaitWaiting);
            }

            pair.forEach(Scheduler::close);

            assertThat(fibers).noneMatch(Fiber::isAlive);
            assertThat(schedulers.threads("")).isEmpty();
        }
        assertThat(ManagementFactory.getPlatformMBeanServer().getMBeanCount()).isEqualTo(beans);
        assertThat(log.messages("still running")).isEmpty();
    }

    @Test
    void aStartThatRacesWithCloseIsRefusedOrEnds() throws Exception {
        for (int round = 0; round < 20; round++) {
            Scheduler closing = schedulers.withCarriers(1);
            CountDownLatch starting = new CountDownLatch(1);
            Fiber<List<Fiber<Void>>> starter = StrandKind.THREAD.start(scheduler, () -> {
                List<Fiber<Void>> started = new ArrayList<>();
                try {
                    while (started.size() < 5_000) {
                        started.add(Fiber.start(closing, "racer", () -> sleepForEver()));
                        starting.countDown();
                    }
                } catch (IllegalStateException refused) {
                    assertThat(refused).hasMessageContaining("is closed");
                }
                return started;
            });
            starting.await();

            closing.close();

            assertThat(starter.get()).noneMatch(Fiber::isAlive);
        }
    }

    @Test
    void refusesNewWorkAndMayBeRepeated() {
        scheduler.close();
        scheduler.close();

        assertThatThrownBy(() -> start(() -> 1))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("is closed");
        assertThatThrownBy(() -> scheduler.schedule(Duration.ZERO, () -> {})).hasMessageContaining("is closed");
    }

    @Test
    void isRefusedToItsOwnStrandsAndForTheDefaultScheduler() throws Exception {
        Fiber<Void> own = Fiber.start(scheduler, "own", () -> scheduler.close());

        assertThatThrownBy(own::get).cause().hasMessageContaining("cannot be closed by its own");
        assertThatThrownBy(() -> Task.current().engine().close()).hasMessageContaining("default scheduler");
        assertThat(start(() -> "open").get()).isEqualTo("open");
    }

    @Test
    void mayBeCalledFromItsOwnBlockingPool() throws Exception {
        CountDownLatch closed = new CountDownLatch(1);

        start(() -> Fiber.blocking(() -> {
            scheduler.close();
            closed.countDown();
            return null;
        }));

        closed.await();
        assertThat(log.messages("still running")).isEmpty();
        eventually().until(() -> schedulers.threads("").isEmpty());
    }

    @Test
    void reportsAThreadThatIgnoresIt() throws Exception {
        CountDownLatch running = new CountDownLatch(1);
        CompletableFuture<String> gate = new CompletableFuture<>();
        Fiber<String> stubborn = start(() -> {
            running.countDown();
            return gate.join();
        });
        running.await();

        scheduler.close();

        gate.complete("late");
        assertThat(log.messages("ignores interrupts")).hasSize(1);
        assertThat(stubborn.get()).isEqualTo("late");
    }
}
