package dev.weft.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.SkippingEngine;
import dev.weft.testing.Schedulers;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class IdleStrategyTest {
    @RegisterExtension
    final Schedulers schedulers = new Schedulers();

    /** What the strategy asks of its scheduler in cycles with these work counts. */
    private static List<String> pauses(IdleStrategy strategy, int... workCounts) throws Exception {
        SkippingEngine engine = new SkippingEngine();
        Fiber.start(engine, "cycle", () -> {
                    for (int workCount : workCounts) {
                        strategy.idle(workCount);
                    }
                })
                .join();
        return engine.pauses;
    }

    @Test
    void eachPausesOnlyAfterACycleWithoutWork() throws Exception {
        assertThat(pauses(IdleStrategy.sleepingNanos(70), 1, 0, 0, 5)).containsExactly("70 ns", "70 ns");
        assertThat(pauses(IdleStrategy.sleepingMillis(3), 0, 1)).containsExactly("3000000 ns");
        assertThat(pauses(IdleStrategy.yielding(), 0, 1, -1)).containsExactly("yield", "yield");
        assertThat(pauses(IdleStrategy.busySpin(), 0, 0)).isEmpty();
        assertThat(pauses(IdleStrategy.noOp(), 0, 0)).isEmpty();
    }

    @Test
    void backoffSpinsYieldsDoublesAndStartsOverAfterWork() throws Exception {
        IdleStrategy backoff = IdleStrategy.backoff(2, 1, Duration.ofNanos(10), Duration.ofNanos(35));
        assertThat(pauses(backoff, 0, 0)).isEmpty();
        assertThat(pauses(backoff, 0, 0, 0, 0, 0)).containsExactly("yield", "10 ns", "20 ns", "35 ns", "35 ns");
        assertThat(pauses(backoff, 1, 0, 0, 0, 0)).containsExactly("yield", "10 ns");
    }

    @ParameterizedTest
    @EnumSource
    void parkingWaitsForOneWakeAndKeepsOneThatCameEarly(StrandKind kind) throws Exception {
        Scheduler scheduler = schedulers.withCarriers(1);
        IdleStrategy.Wakeable parking = IdleStrategy.parking();
        AtomicBoolean passedFirst = new AtomicBoolean();
        parking.wake();
        parking.wake();
        Fiber<?> idler = kind.start(scheduler, () -> {
            parking.idle();
            passedFirst.set(true);
            parking.idle(0);
            return null;
        });
        assertThat(schedulers.awaitWaiting(idler)).isEqualTo("work");
        assertThat(passedFirst).isTrue();
        parking.wake();
        idler.join();
        assertThat(scheduler.pinCount()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptEndsAPauseAndStaysSetAndAKillEndsTheStrand(StrandKind kind) throws Exception {
        for (IdleStrategy strategy : List.of(IdleStrategy.parking(), IdleStrategy.sleepingMillis(Long.MAX_VALUE))) {
            Scheduler scheduler = schedulers.withCarriers(1);
            Fiber<Boolean> idler = kind.start(scheduler, () -> {
                strategy.idle();
                return Thread.interrupted();
            });
            schedulers.awaitWaiting(idler);
            idler.interrupt();
            assertThat(idler.get()).isTrue();

            Fiber<?> endless = kind.start(scheduler, () -> {
                while (true) {
                    strategy.idle();
                }
            });
            schedulers.awaitWaiting(endless);
            scheduler.close();
            assertThatThrownBy(endless::join).hasCauseInstanceOf(KilledError.class);
        }
    }

    @Test
    void refusesSettingsOutOfRange() {
        Duration one = Duration.ofNanos(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> IdleStrategy.sleepingNanos(0))
                .withMessageContaining("but is 0 ns");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> IdleStrategy.sleepingMillis(-1))
                .withMessageContaining("but is -1 ms");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> IdleStrategy.backoff(0, -1, one, one))
                .withMessageContaining("negative");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> IdleStrategy.backoff(0, 0, Duration.ZERO, one))
                .withMessageContaining("minPark must be positive");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> IdleStrategy.backoff(0, 0, one.plus(one), one))
                .withMessageContaining("below its minPark");
    }
}
