package dev.weft.fiber.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.Strand;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fibers that a brisk carrier keeps to itself get their turns, whatever their waker does next. */
class LocalQueueTest {
    private static final int SLEEPERS = 2 * LocalQueue.CAPACITY;

    private final CountDownLatch asleep = new CountDownLatch(SLEEPERS);

    enum Afterwards {
        ENDS,
        YIELDS,
        COMPUTES,
        BLOCKS,
        PINS,
        PLAYS_PING_PONG
    }

    @ParameterizedTest
    @EnumSource
    void allThatWereWokenRun(Afterwards afterwards) throws Exception {
        SchedulerConfig config = SchedulerConfig.defaults().withCarriers(1).withStuckWarning(Duration.ofMinutes(1));
        try (Scheduler scheduler = Scheduler.forkJoin("local", config)) {
            List<Task> sleepers = new ArrayList<>();
            for (int i = 0; i < SLEEPERS; i++) {
                sleepers.add(startSleeper(scheduler));
            }

            Fiber<Boolean> waker = Fiber.start(scheduler, "waker", () -> {
                Carrier carrier = Carrier.current();
                carrier.pace.review(carrier.turns() + 2_000_000_000);
                carrier.pace.review(carrier.turns() - 1_000_000_000);
                carrier.pace.review(carrier.turns()); // a billion turns in no time
                sleepers.forEach(Task::unpark);
                boolean kept = !carrier.local.isEmpty();
                goOn(afterwards);
                return kept;
            });

            asleep.await();
            assertThat(waker.get()).isTrue();
        }
    }

    private Task startSleeper(Scheduler scheduler) {
        AtomicReference<Task> task = new AtomicReference<>();
        Fiber.start(scheduler, "sleeper", () -> {
            task.set(Task.current());
            Strand.park();
            asleep.countDown();
        });
        await().pollInSameThread()
                .pollInterval(Duration.ofNanos(10_000))
                .until(() -> task.get() != null && task.get().isParked());
        return task.get();
    }

    private void goOn(Afterwards afterwards) throws InterruptedException {
        Strand self = Strand.current();
        while (afterwards != Afterwards.ENDS && asleep.getCount() > 0) {
            switch (afterwards) {
                case YIELDS -> Strand.yieldNow();
                case BLOCKS -> asleep.await();
                case PINS -> pinBriefly();
                case PLAYS_PING_PONG -> {
                    Fiber.start(() -> self.unpark());
                    Strand.park();
                }
                default -> Thread.onSpinWait();
            }
        }
    }

    private synchronized void pinBriefly() throws InterruptedException {
        Fiber.sleep(1);
    }
}
