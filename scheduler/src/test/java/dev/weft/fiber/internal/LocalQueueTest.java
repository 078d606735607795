package dev.weft.fiber.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.Strand;
import dev.weft.fiber.Suspendable;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fibers that a brisk carrier keeps to itself get their turns, whatever their waker does next. */
class LocalQueueTest {
    private static final int SLEEPERS = 2 * LocalQueue.CAPACITY;
    private static final int RALLY = 250;
    private static final SchedulerConfig ONE_CARRIER =
            SchedulerConfig.defaults().withCarriers(1).withStuckWarning(Duration.ofMinutes(1));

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
        try (Scheduler scheduler = Scheduler.forkJoin("local", ONE_CARRIER)) {
            Queue<Task> sleepers = startSleepers(scheduler, SLEEPERS, asleep::countDown);

            Fiber<Boolean> waker = Fiber.start(scheduler, "waker", () -> {
                Carrier carrier = Carrier.current();
                makeBrisk(carrier);
                sleepers.forEach(Task::unpark);
                boolean kept = !carrier.local.isEmpty();
                goOn(afterwards);
                return kept;
            });

            asleep.await();
            assertThat(waker.get()).isTrue();
        }
    }

    @Test
    void moreEndlessPairsThanItHoldsAllGoOn() throws Exception {
        try (Scheduler scheduler = unwatched()) {
            Queue<Task> players = startSleepers(scheduler, SLEEPERS, () -> {
                Strand self = Strand.current();
                Fiber<?> partner = Fiber.start(() -> play(self, 0));
                play(partner, RALLY);
            });

            Fiber<Integer> waker = Fiber.start(scheduler, "waker", () -> {
                for (Task player : players) {
                    makeBrisk(Carrier.current());
                    player.unpark();
                }
                return Carrier.current().local.size();
            });

            assertThat(waker.get()).isEqualTo(LocalQueue.CAPACITY);
            asleep.await();
        }
    }

    @Test
    void oneThatIsAwaitedMovesUpAndKeepsNoOtherPlace() throws Exception {
        try (ForkJoinEngine engine = unwatched()) {
            List<Task> woken = new CopyOnWriteArrayList<>();
            List<Integer> turns = new CopyOnWriteArrayList<>();
            woken.addAll(startSleepers(engine, 4, () -> {
                int self = woken.indexOf(Task.current());
                turns.add(self);
                if (self == 3) {
                    engine.standAsideFor(woken.get(0));
                    engine.standAsideFor(woken.get(2)); // the slot is taken
                } else if (self == 0) {
                    Strand.yieldNow();
                    turns.add(self);
                }
            }));

            Fiber.start(engine, "waker", () -> {
                makeBrisk(Carrier.current());
                List.of(1, 0, 2, 3).forEach(each -> woken.get(each).unpark());
            });

            await().until(() -> turns.size() == 5);
            assertThat(turns).containsExactly(3, 0, 1, 2, 0);
        }
    }

    @Test
    void oneThatYieldsWaitsBehindThoseKeptAndNotBehindTheSharedQueue() throws Exception {
        try (ForkJoinEngine engine = unwatched()) {
            List<String> turns = new CopyOnWriteArrayList<>();
            Queue<Task> woken = startSleepers(engine, 3, () -> turns.add("woken"));
            Task shared = startSleepers(engine, 1, () -> turns.add("shared")).remove();
            shared.permit = true;

            Fiber.start(engine, "waker", () -> {
                makeBrisk(Carrier.current());
                woken.forEach(Task::unpark);
                engine.shared.add(shared);
                Strand.yieldNow();
                turns.add("waker");
            });

            await().until(() -> turns.size() == 5);
            assertThat(turns).containsExactly("woken", "woken", "woken", "waker", "shared");
        }
    }

    /** With no watchdog, nothing but the carrier moves its queues. */
    private static ForkJoinEngine unwatched() {
        ForkJoinEngine engine = new ForkJoinEngine("unwatched", ONE_CARRIER);
        engine.watchdog.stop();
        return engine;
    }

    /** Reports once it has made so many strokes, and goes on until all have. */
    private void play(Strand partner, int strokes) {
        for (int made = 1; asleep.getCount() > 0; made++) {
            makeBrisk(Carrier.current());
            if (made == strokes) {
                asleep.countDown();
            }
            partner.unpark();
            Strand.park();
        }
    }

    private static void makeBrisk(Carrier carrier) {
        carrier.pace.review(carrier.turns() + 2_000_000_000);
        carrier.pace.review(carrier.turns() - 1_000_000_000);
        carrier.pace.review(carrier.turns()); // a billion turns in no time
    }

    private interface Woken {
        @Suspendable
        void run();
    }

    private static Queue<Task> startSleepers(Scheduler scheduler, int count, Woken then) {
        Queue<Task> tasks = new ConcurrentLinkedQueue<>();
        for (int i = 0; i < count; i++) {
            Fiber.start(scheduler, "sleeper", () -> {
                tasks.add(Task.current());
                Strand.park();
                then.run();
            });
        }
        await().until(() -> tasks.size() == count && tasks.stream().allMatch(Task::isParked));
        return tasks;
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
