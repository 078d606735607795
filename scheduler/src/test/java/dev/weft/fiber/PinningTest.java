package dev.weft.fiber;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.StrandKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PinningTest extends SchedulerFixture {
    private final Object monitor = new Object();
    private int guarded;

    @Test
    void aChosenPinKeepsItsThreadAndIsNotReported() throws Exception {
        ThreadLocal<String> local = new ThreadLocal<>();

        Fiber<String> fiber = Fiber.start(
                single,
                "pinned",
                () -> Fiber.pinned(() -> {
                    local.set("kept");
                    String inOther = Fiber.start(() -> local.get()).get();
                    return local.get() + " " + inOther;
                }));

        assertThat(fiber.get()).isEqualTo("kept null");
        assertThat(log.messages("is pinned")).isEmpty();
    }

    @Test
    void aForcedPinIsReportedOnceForEachPlace() throws Exception {
        for (int i = 0; i < 3; i++) {
            Fiber<Void> fiber = Fiber.start(scheduler, "holder", () -> parkUnderMonitor());
            eventually().until(() -> !log.messages("is pinned").isEmpty());
            schedulers.awaitWaiting(fiber);
            fiber.unpark();
            fiber.join();
        }

        assertThat(log.messages("is pinned"))
                .singleElement()
                .asString()
                .contains("\"holder\"", "parkUnderMonitor(PinningTest.java:", "monitor");
    }

    private void parkUnderMonitor() {
        synchronized (monitor) {
            Strand.park();
        }
    }

    @Test
    void aLockHeldAcrossAWaitStillExcludes() throws Exception {
        Lock lock = new ReentrantLock();
        List<Fiber<Void>> fibers = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            fibers.add(start(() -> {
                for (int round = 0; round < 10; round++) {
                    lock.lock();
                    try {
                        int before = guarded;
                        Fiber.sleep(1);
                        guarded = before + 1;
                    } finally {
                        lock.unlock();
                    }
                    Strand.yieldNow();
                }
                return null;
            }));
        }

        joinAll(fibers);

        assertThat(guarded).isEqualTo(60);
    }

    @Test
    void aThousandFibersCanBePinnedAtOnce() throws Exception {
        CountDownLatch pinned = new CountDownLatch(1_000);
        CompletableFuture<Void> gate = new CompletableFuture<>();
        Set<Thread> carriers = ConcurrentHashMap.newKeySet();
        List<Fiber<Void>> fibers = new ArrayList<>();
        for (int i = 0; i < 1_000; i++) {
            fibers.add(StrandKind.PINNED.start(scheduler, () -> {
                carriers.add(Thread.currentThread());
                pinned.countDown();
                return Fiber.await(gate);
            }));
        }
        pinned.await();

        start(() -> gate.complete(null));

        joinAll(fibers);
        assertThat(carriers).hasSize(1_000);
    }

    @Test
    void aPinBeyondTheLimitFailsAndTheLimitRecovers() throws Exception {
        Scheduler limited =
                schedulers.with(SchedulerConfig.defaults().withCarriers(1).withMaxPinned(1));
        CompletableFuture<Void> gate = new CompletableFuture<>();
        Fiber<Void> first = StrandKind.PINNED.start(limited, () -> Fiber.await(gate));
        Fiber<Void> second = StrandKind.PINNED.start(limited, () -> Fiber.await(gate));

        eventually().until(() -> !first.isAlive() || !second.isAlive());

        Fiber<Void> admitted = first.isAlive() ? first : second;
        Fiber<Void> refused = admitted == first ? second : first;
        assertThatThrownBy(refused::get)
                .cause()
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("maxPinned");
        gate.complete(null);
        admitted.join();
        StrandKind.PINNED
                .start(limited, () -> {
                    Fiber.sleep(5);
                    return null;
                })
                .join();
    }

    @Test
    void aParallelStreamNeverRunsAnotherFiberOnItsStack() throws Exception {
        List<Fiber<Boolean>> fibers = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            fibers.add(start(() -> {
                Strand self = Strand.current();
                List<Fiber<Integer>> children = List.of(Fiber.start(() -> 1), Fiber.start(() -> 2));
                long sum = IntStream.range(0, 10_000).parallel().asLongStream().sum();
                Fiber.sleep(1);
                joinAll(children);
                return sum == 49_995_000 && Strand.current() == self;
            }));
        }

        for (Fiber<Boolean> fiber : fibers) {
            assertThat(fiber.get()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void thePiecesOfAParallelStreamMayWaitForFibers(int carriers) throws Exception {
        Scheduler own = schedulers.withCarriers(carriers);

        Fiber<Integer> fiber = Fiber.start(
                own,
                "stream",
                () -> IntStream.range(0, 64)
                        .parallel()
                        .map(number -> slowly(own, number))
                        .sum());

        assertThat(fiber.get(20, TimeUnit.SECONDS)).isEqualTo(64 * 63 / 2);
    }

    private static int slowly(Scheduler on, int number) {
        try {
            return Fiber.start(on, "echo", () -> {
                        Fiber.sleep(1);
                        return number;
                    })
                    .get();
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }
}
