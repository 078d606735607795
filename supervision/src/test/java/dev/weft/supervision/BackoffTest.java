package dev.weft.supervision;

import static dev.weft.testing.Queues.take;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildInfo.State;
import dev.weft.supervision.SupervisionEvent.Restarting;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BackoffTest extends TreeSuite {
    private final BlockingQueue<Duration> delays = new LinkedBlockingQueue<>();
    private final AtomicBoolean outage = new AtomicBoolean();

    private SupervisorSpec top(Strategy strategy) {
        return StrategyTest.supervisor(strategy, "top")
                .closeSystemOnGiveUp(false)
                .onEvent(event -> {
                    if (event instanceof Restarting restarting) {
                        delays.add(restarting.delay());
                    }
                });
    }

    private ChildSpec<Object> database() {
        return ChildSpec.of("db", () -> {
            if (outage.get()) {
                throw new IllegalStateException("no connection");
            }
            return new Worker(this, "db", MailboxConfig.unbounded());
        });
    }

    @Test
    void throughAnOutageDelaysGrowToTheCapAndHealthyRunningResetsThem() throws Exception {
        ChildSpec<Object> db =
                database().backoff(ofMillis(10), ofMillis(80)).jitter(0).retryForever();
        ActorRef<Object> ref =
                start(top(Strategy.ONE_FOR_ONE).maxRestarts(0, LONG).child(db)).ref(db);

        outage.set(true);
        long began = System.nanoTime();
        ref.send(Worker.CRASH);
        ref.send("kept");
        assertThat(take(delays, 7)).map(Duration::toMillis).containsExactly(10L, 20L, 40L, 80L, 80L, 80L, 80L);
        assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThanOrEqualTo(ofMillis(310));
        outage.set(false);
        assertThat(take(received, 1)).containsExactly("kept");

        delays.clear();
        order(ref, self -> Fiber.sleep(80));
        ref.send(Worker.CRASH);
        assertThat(take(delays, 1)).containsExactly(ofMillis(10));
    }

    @Test
    void aStartThatSucceedsDoesNotResetTheDelayByItself() throws Exception {
        ChildSpec<Object> db =
                database().backoff(ofMillis(1), ofMillis(100)).jitter(0).resetBackoffAfter(LONG);
        ActorRef<Object> ref = start(top(Strategy.ONE_FOR_ONE).child(db)).ref(db);

        for (int i = 0; i < 3; i++) {
            ref.send(Worker.CRASH);
        }

        assertThat(take(delays, 3)).map(Duration::toMillis).containsExactly(1L, 2L, 4L);
    }

    @Test
    void delayedRestartsUseTheBudgetUnlessTheChildRetriesForEver() throws Exception {
        ChildSpec<Object> db = database().backoff(ofMillis(1), ofMillis(1));
        Supervisor tree = start(top(Strategy.ONE_FOR_ONE).maxRestarts(2, LONG).child(db));

        outage.set(true);
        tree.ref(db).send(Worker.CRASH);

        assertThat(endOf(tree.ref())).isEqualTo("shutdown");
        assertThat(delays).hasSize(2);
    }

    @Test
    void duringADelayTheSupervisorAnswersAndRestartsOthers() throws Exception {
        ChildSpec<Object> db = database().backoff(LONG, LONG);
        Supervisor tree = start(top(Strategy.ONE_FOR_ONE).child(db).child(worker("b")));
        tree.ref(db).send(Worker.CRASH);
        assertThat(take(delays, 1)).containsExactly(LONG);

        tree.ref(worker("b")).send(Worker.CRASH);
        expect("-db:boom -b:boom +b");
        tree.add(worker("c"));

        assertThat(tree.children())
                .extracting(ChildInfo::name, ChildInfo::state)
                .containsExactly(tuple("db", State.RESTARTING), tuple("b", State.RUNNING), tuple("c", State.RUNNING));
    }

    @ParameterizedTest
    @EnumSource
    void stoppingDuringADelayIsImmediateAndFinal(Strategy strategy) throws Exception {
        ChildSpec<Object> db = database().backoff(LONG, LONG);
        Supervisor tree = start(top(strategy).child(db));
        tree.ref(db).send(Worker.CRASH);
        tree.ref(db).send("held");
        assertThat(take(delays, 1)).hasSize(1);

        tree.ref().stop();

        assertThat(endOf(tree.ref())).isEqualTo("shutdown");
        assertThat(endOf(tree.ref(db))).isEqualTo("boom");
        assertThat(events).containsExactly("-db:boom");
        assertThat(lost()).containsExactly("held");
    }

    @Test
    void laterSiblingsWaitForTheDelayOrUntilItIsCalledOff() throws Exception {
        ChildSpec<Object> db = database().backoff(LONG, LONG);
        Supervisor tree =
                start(top(Strategy.REST_FOR_ONE).child(worker("a")).child(db).child(worker("c")));
        tree.ref(db).send(Worker.CRASH);
        expect("-db:boom -c:shutdown");
        assertThat(tree.children())
                .extracting(ChildInfo::state)
                .containsExactly(State.RUNNING, State.RESTARTING, State.RESTARTING);

        tree.terminate("db");

        assertThat(tree.children())
                .extracting(ChildInfo::state)
                .containsExactly(State.RUNNING, State.STOPPED, State.RUNNING);
    }

    @Test
    void aTreeStartsWithoutAChildThatRetriesForEverAndWhatDependsOnItFollows() throws Exception {
        outage.set(true);
        ChildSpec<Object> db = database().backoff(ofMillis(1), ofMillis(5)).retryForever();
        Supervisor tree = top(Strategy.REST_FOR_ONE)
                .child(worker("a"))
                .child(db)
                .child(worker("c"))
                .start(system);
        tree.ref(worker("c")).send("early");
        assertThat(take(delays, 5)).hasSize(5);
        assertThat(events).containsExactly("+a");

        outage.set(false);

        expect("+a +db +c");
        assertThat(take(received, 1)).containsExactly("early");
    }

    @ParameterizedTest
    @CsvSource({"0, 1000, 1200", "1, 1600, 2400", "3, 6400, 9600", "4, 8000, 10000", "64, 8000, 10000"})
    void jitterSpreadsDelaysOverTheirRangeWithinTheBounds(int failures, long low, long high) {
        Backoff backoff = new Backoff(1_000, 10_000, 0.2, -1);
        Random random = new Random(failures);

        LongSummaryStatistics drawn = LongStream.range(0, 2_000)
                .map(i -> backoff.delay(failures, random))
                .summaryStatistics();

        assertThat(drawn.getMin()).isBetween(low, low + 20);
        assertThat(drawn.getMax()).isBetween(high - 20, high);
    }

    @Test
    void theLongestBackoffDoesNotOverflow() {
        List<Long> drawn = new ArrayList<>();
        for (int failures = 0; failures <= Long.SIZE; failures++) {
            drawn.add(new Backoff(1_000, Long.MAX_VALUE, 1, -1).delay(failures, new Random(failures)));
        }
        assertThat(drawn).allMatch(delay -> delay >= 1_000);
    }

    @Test
    void aSupervisorThatKeepsFailingToStartDoesNotKeepItsFailures() throws Exception {
        BlockingQueue<WeakReference<Throwable>> failures = new LinkedBlockingQueue<>();
        ChildSpec<Object> db = ChildSpec.of("db", () -> {
            IllegalStateException failure = new IllegalStateException("no connection");
            failures.add(new WeakReference<>(failure));
            throw failure;
        });
        SupervisorSpec storage = SupervisorSpec.oneForOne("storage")
                .child(worker("cache"))
                .child(db)
                .backoff(ofMillis(1), ofMillis(1))
                .retryForever();
        start(SupervisorSpec.oneForOne("top").child(storage));

        assertForgotten(take(failures, 40).get(30)); // the log keeps the first twenty
    }

    @Test
    void aChildThatKeepsFailingWithAMessageQueuedDoesNotKeepItsFailures() throws Exception {
        BlockingQueue<WeakReference<Throwable>> failures = new LinkedBlockingQueue<>();
        ChildSpec<Object> db = ChildSpec.of("db", () -> new Worker(this, "db", MailboxConfig.unbounded()) {
                    @Override
                    protected void init() {
                        IllegalStateException failure = new IllegalStateException("no connection");
                        failures.add(new WeakReference<>(failure));
                        throw failure;
                    }
                })
                .backoff(ofMillis(1), ofMillis(1))
                .retryForever();
        start(SupervisorSpec.oneForOne("top").child(db)).ref(db).send("query");
        failures.clear();

        assertForgotten(take(failures, 40).get(30));
    }

    private static void assertForgotten(WeakReference<?> reference) {
        await().until(() -> {
            System.gc();
            return reference.refersTo(null);
        });
    }
}
