package dev.weft.behavior;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Suspendable;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.StartException;
import dev.weft.supervision.SupervisionEvent;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PoolTest extends BehaviorSuite {
    private interface Job {
        /** @param worker the number of the start that made the worker, from 1 */
        @Suspendable
        void runOn(int worker) throws Exception;
    }

    private record Keyed(Object key, Job job) implements Job {
        @Override
        public void runOn(int worker) throws Exception {
            job.runOn(worker);
        }
    }

    private static final Job CRASH = worker -> {
        throw new IllegalStateException("boom");
    };

    private final AtomicInteger starts = new AtomicInteger();
    private final AtomicInteger running = new AtomicInteger();

    private class Hand extends BasicActor<Job, Void> {
        private final int number = starts.incrementAndGet();

        Hand(MailboxConfig mailbox) {
            super(mailbox);
        }

        @Override
        protected void init() throws Exception {
            running.incrementAndGet();
        }

        @Override
        protected Void doRun() throws Exception {
            while (true) {
                receive().runOn(number);
            }
        }

        @Override
        protected void onStop(ExitReason reason) {
            running.decrementAndGet();
        }
    }

    private ChildSpec<Job> hand(MailboxConfig mailbox) {
        return ChildSpec.of("hand", () -> new Hand(mailbox)).shutdown(LONG);
    }

    private Pool<Job> pool(int size, Routing<Job> routing) {
        return new Pool<>(hand(MailboxConfig.unbounded()), size, routing);
    }

    private static Job tell(ReplyTo<Integer> reply) {
        return reply::send;
    }

    private static List<Integer> whoAnswers(ActorRef<Job> pool, int asks) {
        return IntStream.range(0, asks)
                .mapToObj(i -> pool.ask(PoolTest::tell, LONG))
                .toList();
    }

    /** Returns once a worker is waiting for the gate. */
    private void occupy(ActorRef<Job> pool) {
        pool.<Integer>ask(
                reply -> worker -> {
                    reply.send(worker);
                    Fiber.await(gate);
                },
                LONG);
    }

    @Test
    void roundRobinTakesTheWorkersInTurn() {
        assertThat(whoAnswers(spawn(pool(3, Routing.roundRobin())), 7)).containsExactly(1, 2, 3, 1, 2, 3, 1);
    }

    @Test
    void shortestMailboxAvoidsAWorkerWithABacklog() throws Exception {
        ActorRef<Job> pool = spawn(pool(2, Routing.shortestMailbox()));
        CompletableFuture<Boolean> second = new CompletableFuture<>();
        occupy(pool);
        pool.<Integer>ask(
                reply -> worker -> {
                    reply.send(worker);
                    Fiber.await(second);
                },
                LONG);
        for (int i = 0; i < 10; i++) {
            pool.send(events::add);
        }
        Pool.resize(pool, 3, LONG);

        // Each of the others has six, so the third is the choice even before it has put its last job down.
        assertThat(whoAnswers(pool, 6)).containsOnly(3);
        second.complete(true);
        expect(2, 2, 2, 2, 2);
    }

    @Test
    void shortestMailboxAvoidsAWorkerThatWaitsForARestart() throws Exception {
        ChildSpec<Job> hand = hand(MailboxConfig.unbounded())
                .backoff(LONG, LONG)
                .onEvent(event -> {
                    if (event instanceof SupervisionEvent.Restarting) {
                        events.add("restarting");
                    }
                });
        ActorRef<Job> pool = spawn(new Pool<>(hand, 2, Routing.shortestMailbox()));
        pool.send(CRASH);
        expect("restarting");

        assertThat(whoAnswers(pool, 4)).containsOnly(2);
    }

    @Test
    void shortestMailboxAvoidsAWorkerThatIsStillInItsInit() throws Exception {
        ChildSpec<Job> hand = ChildSpec.of("hand", () -> new Hand(MailboxConfig.unbounded()) {
            @Override
            protected void init() throws Exception {
                if (starts.get() == 3) {
                    events.add("starting");
                    Fiber.await(gate);
                }
            }
        });
        ActorRef<Job> pool = spawn(new Pool<>(hand, 2, Routing.shortestMailbox()));
        pool.send(CRASH);
        expect("starting");

        assertThat(whoAnswers(pool, 4)).containsOnly(2);
    }

    @Test
    void broadcastReachesEveryWorkerAndTheFirstReplyAnswers() throws Exception {
        ActorRef<Job> pool = spawn(pool(3, Routing.broadcast()));

        pool.send(events::add);

        assertThat(take(events, 3)).containsExactlyInAnyOrder(1, 2, 3);
        assertThat(pool.ask(PoolTest::tell, LONG)).isBetween(1, 3);
        assertThat(take(deadLetters, 2)).extracting(DeadLetter::reason).containsOnly(DeadLetter.Reason.LATE_REPLY);
    }

    @Test
    void keysSpreadEvenlyAndGrowingMovesThemOnlyToTheNewWorker() {
        int[] counts = new int[8];
        for (int key = 0; key < 80_000; key++) {
            counts[Routing.bucket(key, 8)]++;
        }
        assertThat(IntStream.range(0, 80_000).filter(key -> Routing.bucket(key, 9) != Routing.bucket(key, 8)))
                .isNotEmpty()
                .allMatch(moved -> Routing.bucket(moved, 9) == 8);
        assertThat(IntStream.of(counts)).allSatisfy(count -> assertThat(count).isBetween(9_500, 10_500));
    }

    @Test
    void eachKeyKeepsItsOrderAcrossResizesAndCrashes() throws Exception {
        ActorRef<Job> pool =
                spawn(pool(2, Routing.keyHash(job -> ((Keyed) job).key())).maxRestarts(Integer.MAX_VALUE, SHORT));
        AtomicIntegerArray next = new AtomicIntegerArray(16);
        Fiber<?> sender = Fiber.start(system.scheduler(), "sender", () -> {
            for (int i = 0; i < 16_000; i++) {
                int key = i % 16;
                int turn = i / 16;
                pool.send(new Keyed(key, worker -> next.compareAndSet(key, turn, turn + 1)));
                if (i % 501 == 0) {
                    pool.send(new Keyed(key, CRASH));
                    pause();
                }
            }
        });
        Random random = new Random(1);
        while (sender.isAlive()) {
            Pool.resize(pool, 1 + random.nextInt(6), LONG);
        }

        Pool.resize(pool, 7, LONG);

        assertThat(IntStream.range(0, 16).map(next::get)).containsOnly(1_000);
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void aWorkerThatLeavesFinishesItsBacklogAcrossACrashWhileThePoolGoesOn() throws Exception {
        ActorRef<Job> pool = spawn(pool(2, Routing.roundRobin()));
        Job nothing = worker -> {};
        pool.send(nothing);
        occupy(pool);
        List.of(nothing, CRASH, nothing, (Job) worker -> events.add("last")).forEach(pool::send);

        assertThatThrownBy(() -> Pool.resize(pool, 1, SHORT)).isInstanceOf(AskException.class);
        assertThat(whoAnswers(pool, 4)).containsOnly(1);
        gate.complete(true);

        assertThat(take(deadLetters, 1)).extracting(DeadLetter::reason).containsOnly(DeadLetter.Reason.LATE_REPLY);
        assertThat(events).containsExactly("last");
        assertThat(running).hasValue(1);
    }

    @Test
    void aWorkersCrashFailsOnlyTheAskInItsHand() throws Exception {
        ActorRef<Job> pool = spawn(pool(1, Routing.roundRobin()));

        CompletableFuture<Integer> fatal = pool.askAsync(reply -> CRASH, LONG);
        CompletableFuture<Integer> behind = pool.askAsync(PoolTest::tell, LONG);

        assertThat(failureOf(fatal).reason()).isEqualTo(AskException.Reason.TARGET_DIED);
        assertThat(behind.get()).isEqualTo(2);
    }

    @Test
    void aWorkersOwnPolicyApplies() throws Exception {
        ActorRef<Job> pool =
                spawn(new Pool<>(hand(new MailboxConfig(1, OverflowPolicy.DROP)), 1, Routing.roundRobin()));
        occupy(pool);
        pool.send(events::add);

        assertThat(failureOf(pool.askAsync(PoolTest::tell, LONG)).reason()).isEqualTo(AskException.Reason.MAILBOX_FULL);
        gate.complete(true);
        expect(1);
    }

    @Test
    void aKeyFunctionThatThrowsCostsOnlyThatMessage() throws Exception {
        ActorRef<Job> pool = spawn(pool(2, Routing.keyHash(job -> ((Keyed) job).key())));

        assertThat(failureOf(pool.askAsync(PoolTest::tell, LONG))).hasCauseInstanceOf(ClassCastException.class);

        assertThat(take(deadLetters, 1)).extracting(DeadLetter::reason).containsOnly(DeadLetter.Reason.UNROUTABLE);
        assertThat(pool.<Integer>ask(reply -> new Keyed(null, tell(reply)), LONG))
                .isBetween(1, 2);
    }

    @Test
    void aStopDrainsThePoolAndItsWorkers() throws Exception {
        ActorRef<Job> pool = spawn(pool(3, Routing.roundRobin()));
        for (int i = 0; i < 30; i++) {
            pool.send(worker -> {
                pause();
                events.add(worker);
            });
        }

        pool.stop();
        LocalActor.join(pool);

        assertThat(events).hasSize(30);
        assertThat(running).hasValue(0);
    }

    @Test
    void closingTheSystemDrainsASupervisedPool() {
        ActorRef<Job> pool = supervise("pool", () -> pool(3, Routing.roundRobin()));
        for (int i = 0; i < 300; i++) {
            pool.send(events::add);
        }

        system.close();

        assertThat(events).hasSize(300);
    }

    @Test
    void aKilledPoolLeavesNoWorker() throws Exception {
        ActorRef<Job> pool = spawn(pool(3, Routing.roundRobin()));
        occupy(pool);

        pool.kill();

        await().untilAtomic(running, count -> assertThat(count).isZero());
    }

    @Test
    void workersThatGiveUpFailThePoolWhichComesBackAtItsLatestSize() throws Exception {
        ActorRef<Job> pool = supervise(ChildSpec.of(
                        "pool", () -> pool(1, Routing.roundRobin()).maxRestarts(0, LONG))
                .onEvent(event -> {
                    if (event.equals(new SupervisionEvent.Started("top/pool"))) {
                        events.add("up");
                    }
                }));
        Pool.resize(pool, 3, LONG);

        pool.send(CRASH);

        expect("up", "up");
        assertThat(whoAnswers(pool, 3)).containsExactly(4, 5, 6);
        assertThat(running).hasValue(3);
    }

    @Test
    void aPoolKeepsTheWorkersThatCouldStart() {
        ChildSpec<Job> scarce =
                ChildSpec.of("hand", () -> starts.get() < 2 ? new Hand(MailboxConfig.unbounded()) : null);
        ActorRef<Job> pool = spawn(new Pool<>(scarce, 1, Routing.roundRobin()));

        assertThatThrownBy(() -> Pool.resize(pool, 4, LONG)).hasCauseInstanceOf(StartException.class);

        assertThat(whoAnswers(pool, 4)).containsExactly(1, 2, 1, 2);
    }

    @Test
    void aBadSizeOrRefIsRefused() {
        ActorRef<Job> pool = spawn(pool(1, Routing.roundRobin()));
        ActorRef<Job> other = spawn(new Hand(MailboxConfig.unbounded()));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool(0, Routing.roundRobin()))
                .withMessageContaining("size of 0");
        assertThatIllegalArgumentException().isThrownBy(() -> Pool.resize(pool, -1, LONG));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Pool.resize(other, 2, LONG))
                .withMessageContaining("not a pool");
    }

    @Test
    void aRefThatHasYetToStartIsRefused() {
        ActorRef<Job> unmade = supervise(
                ChildSpec.<Job>of("unmade", () -> null).backoff(LONG, LONG).retryForever());

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Pool.resize(unmade, 2, Duration.ZERO))
                .withMessageContaining("has yet to start");
    }

    @Test
    void aRefThatIsNoPoolsIsRefusedWhileItAwaitsARestart() throws Exception {
        ActorRef<Job> other = supervise(hand(MailboxConfig.unbounded()).backoff(LONG, LONG));
        failureOf(other.askAsync(reply -> CRASH, LONG));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Pool.resize(other, 2, LONG))
                .withMessageContaining("not a pool");
    }
}
