package dev.weft.fiber;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParkTest extends SchedulerFixture {
    private static final Duration SHORT = Duration.ofMillis(10);

    @ParameterizedTest
    @EnumSource
    void aPermitOutlivesOtherWaitsAndDoesNotAddUp(StrandKind kind) throws Exception {
        Fiber<Long> fiber = kind.start(scheduler, () -> {
            Strand.current().unpark();
            Strand.unpark(Strand.current());
            Strand.sleep(1);
            Strand.park();
            long began = scheduler.nanoTime();
            Strand.park(SHORT);
            return scheduler.nanoTime() - began;
        });

        assertThat(fiber.get()).isGreaterThanOrEqualTo(SHORT.toNanos());
    }

    @ParameterizedTest
    @EnumSource
    void unparksDoNotShortenASleep(StrandKind kind) throws Exception {
        Fiber<Long> fiber = kind.start(scheduler, () -> {
            long began = scheduler.nanoTime();
            Strand.sleep(SHORT);
            return scheduler.nanoTime() - began;
        });

        eventually().until(() -> {
            fiber.unpark();
            return !fiber.isAlive();
        });

        assertThat(fiber.get()).isGreaterThanOrEqualTo(SHORT.toNanos());
    }

    @ParameterizedTest
    @EnumSource
    void noUnparkIsLostOrDoubledBetweenSchedulers(StrandKind kind) throws Exception {
        int rounds = 2_000;
        AtomicInteger ball = new AtomicInteger();
        CompletableFuture<Strand> server = new CompletableFuture<>();
        Fiber<Integer> returner = kind.start(single, () -> {
            Strand partner = Fiber.await(server);
            int outOfTurn = 0;
            for (int i = 0; i < rounds; i++) {
                Strand.park();
                outOfTurn += ball.getAndIncrement() == 2 * i + 1 ? 0 : 1;
                partner.unpark();
            }
            return outOfTurn;
        });
        server.complete(start(() -> {
            for (int i = 0; i < rounds; i++) {
                ball.incrementAndGet();
                returner.unpark();
                Strand.park();
            }
            return null;
        }));

        assertThat(returner.get()).isZero();
    }

    @Test
    void aShortTimeoutFiresAfterALongOneThatDidNot() throws Exception {
        Fiber<String> fiber = start(() -> {
            Strand.park(Duration.ofDays(1));
            Strand.sleep(1);
            return "woke";
        });
        schedulers.awaitWaiting(fiber);

        fiber.unpark();

        assertThat(fiber.get()).isEqualTo("woke");
    }

    @Test
    void theAlarmOfAnEarlierWaitNeitherEndsNorLosesALaterOne() throws Exception {
        Fiber<Long> fiber = start(() -> {
            Strand self = Strand.current();
            Fiber.start(() -> self.unpark());
            Strand.park(SHORT);
            long began = scheduler.nanoTime();
            Strand.sleep(SHORT.multipliedBy(3));
            return scheduler.nanoTime() - began;
        });

        assertThat(fiber.get()).isGreaterThanOrEqualTo(3 * SHORT.toNanos());
    }

    @Test
    void manyTinySleepsAllEndAndNoneEarly() throws Exception {
        AtomicInteger early = new AtomicInteger();
        List<Fiber<Void>> fibers = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            Random random = new Random(i);
            fibers.add(start(() -> {
                for (int round = 0; round < 50; round++) {
                    long nanos = random.nextInt(100_000);
                    long due = scheduler.nanoTime() + nanos;
                    Strand.sleep(nanos, TimeUnit.NANOSECONDS);
                    early.addAndGet(scheduler.nanoTime() < due ? 1 : 0);
                }
                return null;
            }));
        }

        joinAll(fibers);

        assertThat(early).hasValue(0);
    }

    @ParameterizedTest
    @EnumSource
    void aSleepTooLongToCountDoesNotWrapRound(StrandKind kind) {
        Fiber<Void> fiber = kind.start(scheduler, () -> {
            Strand.sleep(Long.MAX_VALUE - 1, TimeUnit.NANOSECONDS);
            return null;
        });
        schedulers.awaitWaiting(fiber);

        fiber.interrupt();

        assertThatThrownBy(fiber::get).hasCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void aNegativeSleepIsRefused() {
        assertThatThrownBy(() -> Strand.sleep(-1))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("negative");
    }
}
