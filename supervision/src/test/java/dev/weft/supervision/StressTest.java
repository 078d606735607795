package dev.weft.supervision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.mailbox.MailboxConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Crashes, kills and stops random nodes of a random tree under traffic. The seed fixes the tree and the faults. */
class StressTest extends TreeSuite {
    private static final int SENDERS = 2;
    private static final int EACH = 2_000;

    private record Job(int id, ReplyTo<Integer> reply) {}

    private final AtomicIntegerArray fates = new AtomicIntegerArray(SENDERS * EACH);
    private final Queue<Strand> started = new ConcurrentLinkedQueue<>();
    private final List<ChildSpec<Object>> workers = new ArrayList<>();
    private final List<SupervisorSpec> supervisors = new ArrayList<>();

    /** Shared by the incarnations of one child. */
    private static final class Post {
        final AtomicInteger running = new AtomicInteger();
        final AtomicInteger starts = new AtomicInteger();
        final int[] latest = {-1, -1};
    }

    private final class Clerk extends BasicActor<Object, Object> {
        private final Post post;

        Clerk(Post post, MailboxConfig mailbox) {
            super(mailbox);
            this.post = post;
        }

        @Override
        protected void init() throws IOException {
            started.add(Strand.current());
            if (post.starts.incrementAndGet() % 7 == 0) {
                throw new IOException("cannot start");
            }
            assertThat(post.running.incrementAndGet())
                    .as("incarnations at once")
                    .isOne();
        }

        @Override
        protected Object doRun() throws InterruptedException {
            while (true) {
                Object message = post.starts.get() % 2 == 0 ? receive() : receive(Object.class);
                if (!(message instanceof Job job)) {
                    throw new IllegalStateException("boom");
                }
                fates.incrementAndGet(job.id());
                if (job.reply() != null) {
                    job.reply().send(job.id());
                } else {
                    assertThat(job.id()).isGreaterThan(post.latest[job.id() / EACH]);
                    post.latest[job.id() / EACH] = job.id();
                }
            }
        }

        @Override
        protected void onStop(ExitReason reason) {
            post.running.decrementAndGet();
        }
    }

    private static <T> T oneOf(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private SupervisorSpec randomTree(Random random, String name, int depth) {
        List<Restart> restarts = List.of(Restart.PERMANENT, Restart.PERMANENT, Restart.TRANSIENT, Restart.TEMPORARY);
        SupervisorSpec spec = StrategyTest.supervisor(oneOf(random, List.of(Strategy.values())), name)
                .maxRestarts(depth == 0 ? Integer.MAX_VALUE : random.nextInt(5), LONG);
        for (int i = 0; i < 3; i++) {
            if (depth < 2 && (i == 0 || random.nextBoolean())) {
                SupervisorSpec nested = randomTree(random, name + i, depth + 1);
                supervisors.add(nested);
                spec = spec.child(
                        i == 0
                                ? nested
                                : nested.restart(oneOf(random, restarts))
                                        .shutdown(oneOf(random, List.of(Duration.ZERO, LONG))));
            } else {
                OverflowPolicy policy = oneOf(random, List.of(OverflowPolicy.values()));
                int size = 1 + random.nextInt(8);
                MailboxConfig mailbox = oneOf(
                        random,
                        List.of(
                                MailboxConfig.unbounded(),
                                new MailboxConfig(size, policy),
                                MailboxConfig.ring(size, policy)));
                Post post = new Post();
                ChildSpec<Object> worker = ChildSpec.of(name + i, () -> new Clerk(post, mailbox.withBackoffTime(LONG)));
                workers.add(worker);
                if (random.nextInt(4) == 0) {
                    worker = worker.backoff(Duration.ofNanos(1), Duration.ofMillis(2));
                }
                spec = spec.child(
                        worker.restart(oneOf(random, restarts)).shutdown(oneOf(random, List.of(Duration.ZERO, LONG))));
            }
        }
        return spec;
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("weft.stress.seeds", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMessageIsAccountedForAndNoActorIsOrphaned(int seed) throws Exception {
        Random random = new Random(seed);
        system.onDeadLetter(letter -> {
            if (letter.message() instanceof Job job) {
                fates.incrementAndGet(job.id());
            }
        });
        Supervisor tree = start(randomTree(random, "n", 0));
        List<ActorRef<Object>> refs = workers.stream().map(tree::ref).toList();
        List<ActorRef<?>> nodes = new ArrayList<>(refs);
        supervisors.forEach(supervisor -> nodes.add(tree.supervisor(supervisor).ref()));
        Map<Integer, CompletableFuture<Integer>> asks = new ConcurrentHashMap<>();
        Queue<CompletableFuture<ExitReason>> watches = new ConcurrentLinkedQueue<>();

        Random own = new Random(random.nextLong());
        Fiber<?> other = Fiber.start(system.scheduler(), "sender", () -> {
            for (int id = EACH; id < 2 * EACH; id++) {
                send(oneOf(own, refs), id, asks);
            }
        });
        for (int id = 0; id < EACH; id++) {
            send(oneOf(random, refs), id, asks);
            switch (random.nextInt(100)) {
                case 0, 1 -> oneOf(random, refs).send("crash");
                case 2 -> oneOf(random, nodes).kill();
                case 3 -> oneOf(random, nodes).stop();
                case 4 -> watches.add(watch(oneOf(random, nodes)));
                default -> {}
            }
            if (id == EACH - 100 && seed % 2 == 0) {
                tree.ref().stop();
            } else if (id == EACH - 100) {
                tree.ref().kill();
            }
        }
        other.join();

        assertThat(endOf(tree.ref())).isEqualTo(seed % 2 == 0 ? "shutdown" : "killed");
        for (ActorRef<?> node : nodes) {
            endOf(node);
        }
        await().pollInterval(Duration.ofMillis(1))
                .untilAsserted(() -> assertThat(started).noneMatch(Strand::isAlive));
        assertThat(watches).allSatisfy(watch -> assertThat(watch).succeedsWithin(Duration.ofSeconds(20)));
        asks.forEach((id, ask) -> assertThat(ask.exceptionally(noReply -> id))
                .succeedsWithin(Duration.ofSeconds(20))
                .isEqualTo(id));
        system.close();
        assertThat(IntStream.range(0, fates.length()).filter(id -> fates.get(id) != 1))
                .isEmpty();
        assertThat(log.messages("crashed"))
                .noneMatch(message -> supervisors.stream().anyMatch(it -> message.contains("/" + it.name() + "\"")));
    }

    private static void send(ActorRef<Object> to, int id, Map<Integer, CompletableFuture<Integer>> asks) {
        if (id % 10 == 0) {
            asks.put(id, to.askAsync(reply -> new Job(id, reply), LONG));
        } else {
            to.send(new Job(id, null));
        }
    }
}
