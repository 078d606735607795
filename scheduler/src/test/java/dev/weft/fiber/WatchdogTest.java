package dev.weft.fiber;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WatchdogTest extends SchedulerFixture {
    private static final String WARNING = "has held a carrier";

    @ParameterizedTest(name = "{0} stranded")
    @ValueSource(ints = {1, 5})
    void rescuesFibersBehindAComputingCarrier(int stranded) throws Exception {
        Fiber<Long> hog = Fiber.start(single, "hog", () -> {
            CountDownLatch left = strand(stranded);
            computeUntil(() -> left.getCount() == 0);
            return left.getCount();
        });

        assertThat(hog.get()).isZero();
    }

    @ParameterizedTest(name = "{0} stranded")
    @ValueSource(ints = {1, 5})
    void rescuesFibersBehindABlockedCarrier(int stranded) throws Exception {
        Fiber<Boolean> hog = Fiber.start(single, "hog", () -> strand(stranded).await(30, TimeUnit.SECONDS));

        assertThat(hog.get()).isTrue();
    }

    /** Starts fibers, of which the last stands in the caller's run-next slot and the others in its deque. */
    private static CountDownLatch strand(int fibers) {
        CountDownLatch left = new CountDownLatch(fibers);
        for (int i = 0; i < fibers; i++) {
            Fiber.start(() -> left.countDown());
        }
        return left;
    }

    @Test
    void rescuesTheDequeOfACarrierThatAlreadyHasAStandIn() throws Exception {
        CountDownLatch stuck = new CountDownLatch(1);
        CountDownLatch standingIn = new CountDownLatch(1);
        Fiber<Boolean> hog = Fiber.start(single, "hog", () -> {
            stuck.countDown();
            standingIn.await();
            boolean rescued = true;
            for (int round = 0; round < 50 && rescued; round++) {
                rescued = strand(5).await(10, TimeUnit.SECONDS);
            }
            return rescued;
        });
        stuck.await();

        Load.PING_PONG.startOn(single);
        standingIn.countDown();

        assertThat(hog.get(20, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void moreDirectlyBlockedFibersThanCarriersAllRun() throws Exception {
        CountDownLatch all = new CountDownLatch(20);
        List<Fiber<Boolean>> fibers = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            fibers.add(start(() -> {
                all.countDown();
                return all.await(30, TimeUnit.SECONDS);
            }));
        }

        for (Fiber<Boolean> fiber : fibers) {
            assertThat(fiber.get()).isTrue();
        }
    }

    @Test
    void pinsOnASpareDoNotPileUpThreads() throws Exception {
        CountDownLatch gate = new CountDownLatch(1);
        CountDownLatch blocking = new CountDownLatch(1);
        Fiber<Boolean> hog = Fiber.start(single, "hog", () -> {
            blocking.countDown();
            return gate.await(1, TimeUnit.HOURS);
        });
        blocking.await();

        Fiber.start(
                        single,
                        "pinner",
                        () -> Fiber.pinned(() -> {
                            for (int i = 0; i < 40; i++) {
                                Fiber.sleep(1);
                            }
                            return null;
                        }))
                .join();

        assertThat(schedulers.threads("spare")).hasSizeBetween(1, 10);
        gate.countDown();
        hog.join();
    }

    @Test
    void sparesAreBoundedAndTheRestRunLater() throws Exception {
        Scheduler limited = schedulers.with(impatient().withMaxSpares(2));
        CountDownLatch gate = new CountDownLatch(1);
        AtomicInteger begun = new AtomicInteger();
        List<Fiber<Boolean>> fibers = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            fibers.add(Fiber.start(limited, "blocked", () -> {
                begun.incrementAndGet();
                return gate.await(1, TimeUnit.HOURS);
            }));
        }

        eventually().until(() -> log.messages(WARNING).size() >= 3 && begun.get() >= 3);

        assertThat(begun).hasValue(3);
        gate.countDown();
        joinAll(fibers);
    }

    @Test
    void warnsOnceForAFiberWithItsNameAndTheRemedy() throws Exception {
        Scheduler watched = schedulers.with(impatient());

        Fiber.start(watched, "sleeper", () -> {
                    eventually()
                            .until(() -> !log.messages("\"sleeper\" " + WARNING).isEmpty());
                    Fiber.sleep(1);
                    awaitWarningOfAnother();
                    return null;
                })
                .join();

        assertThat(log.records("\"sleeper\" " + WARNING)).singleElement().satisfies(record -> {
            assertThat(record.getMessage()).contains("Fiber.blocking");
            assertThat(record.getThrown()).hasStackTraceContaining("Task.runBody");
        });
    }

    /** Holds the carrier for longer than a warning takes, as the watchdog counts time. */
    private void awaitWarningOfAnother() {
        Fiber.start(() -> sleepOnCarrier());
        eventually().until(() -> log.messages(WARNING).stream().anyMatch(text -> text.contains("fiber#")));
    }

    private static Void sleepOnCarrier() throws InterruptedException {
        Thread.sleep(FOR_EVER);
        return null;
    }

    @Test
    void doesNotAccuseAFiberThatOffersToYield() throws Exception {
        SchedulerConfig config = SchedulerConfig.defaults().withCarriers(1);
        Scheduler watched = schedulers.with(config.withStuckWarning(Duration.ofMillis(300)));
        Scheduler clock = schedulers.with(config.withStuckWarning(Duration.ofMillis(600)));
        Load.SELF_FEEDING.startOn(watched);

        Fiber.start(clock, "clock", () -> sleepOnCarrier());
        eventually().until(() -> !log.messages("\"clock\" " + WARNING).isEmpty());

        assertThat(log.messages(WARNING)).hasSize(1);
    }

    @Test
    void sleepsWhileIdleAndWakesForTheNextStuckCarrier() throws Exception {
        Fiber.start(single, "first", () -> {}).join();
        Thread watchdog = schedulers.threads("watchdog").get(0);

        eventually().during(Duration.ofMillis(50)).until(() -> watchdog.getState() == Thread.State.WAITING);

        assertThat(Fiber.start(single, "hog", () -> strand(1).await(30, TimeUnit.SECONDS))
                        .get())
                .isTrue();
    }

    private static SchedulerConfig impatient() {
        return SchedulerConfig.defaults().withCarriers(1).withStuckWarning(Duration.ofMillis(50));
    }
}
