package dev.weft.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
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
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/** Crashes, kills and stops random nodes of a random tree under traffic. The seed fixes the tree and the faults. It waits only through Weft, so it can also be simulated. */
public final class Storm {
    private static final int SENDERS = 2;
    private static final Duration LONG = Duration.ofSeconds(20);

    private record Job(int id, ReplyTo<Integer> reply) {}

    private final ActorSystem system;
    private final int each;
    private final AtomicIntegerArray fates;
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
                    assertThat(job.id()).isGreaterThan(post.latest[job.id() / each]);
                    post.latest[job.id() / each] = job.id();
                }
            }
        }

        @Override
        protected void onStop(ExitReason reason) {
            post.running.decrementAndGet();
        }
    }

    /** Each of its two senders sends so many messages. */
    public Storm(ActorSystem system, int each) {
        this.system = system;
        this.each = each;
        fates = new AtomicIntegerArray(SENDERS * each);
    }

    private static <T> T oneOf(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private SupervisorSpec randomTree(Random random, String name, int depth) {
        List<Restart> restarts = List.of(Restart.PERMANENT, Restart.PERMANENT, Restart.TRANSIENT, Restart.TEMPORARY);
        SupervisorSpec spec = oneOf(
                        random,
                        List.of(
                                SupervisorSpec.oneForOne(name),
                                SupervisorSpec.oneForAll(name),
                                SupervisorSpec.restForOne(name)))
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

    /** Asserts that every message is accounted for and no actor is orphaned, and closes the system. */
    public void run(long seed) throws Exception {
        Random random = new Random(seed);
        system.onDeadLetter(letter -> {
            if (letter.message() instanceof Job job) {
                fates.incrementAndGet(job.id());
            }
        });
        Supervisor tree = randomTree(random, "n", 0).closeSystemOnGiveUp(false).start(system);
        List<ActorRef<Object>> refs = workers.stream().map(tree::ref).toList();
        List<ActorRef<?>> nodes = new ArrayList<>(refs);
        supervisors.forEach(supervisor -> nodes.add(tree.supervisor(supervisor).ref()));
        Map<Integer, CompletableFuture<Integer>> asks = new ConcurrentHashMap<>();
        List<Actor<?, ?>> watchers = new ArrayList<>();

        Random own = new Random(random.nextLong());
        Fiber<?> other = Fiber.start(system.scheduler(), "sender", () -> {
            for (int id = each; id < 2 * each; id++) {
                send(oneOf(own, refs), id, asks);
            }
        });
        for (int id = 0; id < each; id++) {
            send(oneOf(random, refs), id, asks);
            switch (random.nextInt(100)) {
                case 0, 1 -> oneOf(random, refs).send("crash");
                case 2 -> oneOf(random, nodes).kill();
                case 3 -> oneOf(random, nodes).stop();
                case 4 -> watchers.add(watcherOf(oneOf(random, nodes)));
                default -> {}
            }
            if (id == each - each / 20 && seed % 2 == 0) {
                tree.ref().stop();
            } else if (id == each - each / 20) {
                tree.ref().kill();
            }
        }
        other.join();

        assertThat(hasBeenKilled(tree.ref())).isEqualTo(seed % 2 != 0);
        for (ActorRef<?> node : nodes) {
            hasBeenKilled(node);
        }
        for (int waited = 0; started.stream().anyMatch(Strand::isAlive); waited++) {
            assertThat(waited).as("milliseconds that an orphan has lived").isLessThan(20_000);
            Strand.sleep(1);
        }
        for (Actor<?, ?> watcher : watchers) {
            watcher.join(20, TimeUnit.SECONDS);
        }
        for (Map.Entry<Integer, CompletableFuture<Integer>> ask : asks.entrySet()) {
            assertThat(Fiber.await(ask.getValue().exceptionally(noReply -> {
                        assertThat(((AskException) noReply).reason()).isNotEqualTo(AskException.Reason.TIMEOUT);
                        return ask.getKey();
                    })))
                    .isEqualTo(ask.getKey());
        }
        system.close();
        assertThat(IntStream.range(0, fates.length()).filter(id -> fates.get(id) != 1))
                .isEmpty();
    }

    /** The ends of the paths of the supervisors below the root. */
    List<String> supervisorNames() {
        return supervisors.stream().map(SupervisorSpec::name).toList();
    }

    /** Waits for its end. */
    private static boolean hasBeenKilled(ActorRef<?> ref) throws InterruptedException, TimeoutException {
        try {
            LocalActor.get(ref, 20, TimeUnit.SECONDS);
            return false;
        } catch (ExecutionException ended) {
            return ended.getMessage().contains("Killed");
        }
    }

    private Actor<?, ?> watcherOf(ActorRef<?> ref) {
        Actor<ExitReason, Object> watcher = new Actor<>() {
            @Override
            protected Object doRun() throws InterruptedException {
                return receive();
            }
        };
        system.spawn(watcher);
        watcher.watch(ref, ExitMessage::reason);
        return watcher;
    }

    private static void send(ActorRef<Object> to, int id, Map<Integer, CompletableFuture<Integer>> asks) {
        if (id % 10 == 0) {
            asks.put(id, to.askAsync(reply -> new Job(id, reply), LONG));
        } else {
            to.send(new Job(id, null));
        }
    }
}
