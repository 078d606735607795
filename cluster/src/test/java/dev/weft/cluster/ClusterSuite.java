package dev.weft.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.Statistics;
import dev.weft.cluster.Account.Command;
import dev.weft.cluster.Account.Place;
import dev.weft.cluster.Account.Where;
import dev.weft.testing.LogCapture;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryNTimes;
import org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.zookeeper.server.ZooKeeperServer;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives a test nodes in this JVM, each in a system of its own, in a cluster of its own on an embedded ZooKeeper. */
abstract class ClusterSuite {
    static final Duration LONG = Duration.ofSeconds(30);
    static final int SHARDS = 12;

    private static final AtomicInteger CLUSTERS = new AtomicInteger();

    static EmbeddedZooKeeper zooKeeper;

    @RegisterExtension
    final LogCapture log = new LogCapture();

    final Account.Journal journal = new Account.Journal();
    final Queue<DeadLetter> deadLetters = new ConcurrentLinkedQueue<>();
    final CompletableFuture<Boolean> gate = new CompletableFuture<>();
    String name = "test" + CLUSTERS.incrementAndGet();

    private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();

    /** It is named as its system is, and is set up by changing its fields before it joins. */
    final class Site {
        final ActorSystem system;
        final List<MemberEvent> events = new CopyOnWriteArrayList<>();

        private final CompletableFuture<Entities<Command>> joined = new CompletableFuture<>();

        String connectString = zooKeeper.connectString();
        EntitySpec<Command> spec;
        SingletonSpec<Command> chief;
        Cluster cluster;
        Entities<Command> accounts;

        Site(ActorSystem.Builder settings) {
            system = closeLater(settings.stopTimeout(LONG).build());
            system.onDeadLetter(deadLetters::add);
            Function<Lease, Account> factory = lease -> new Account(journal, system.name(), lease, joined);
            spec = EntitySpec.of("accounts", Command.class, factory).shards(SHARDS);
            chief = SingletonSpec.of("chief", Command.class, factory);
        }

        Site join() throws IOException, InterruptedException {
            return join(builder -> builder);
        }

        Site join(UnaryOperator<ClusterBuilder> settings) throws IOException, InterruptedException {
            cluster = settings.apply(Cluster.builder(system, name, connectString)
                            .leaseTimeout(Duration.ofMinutes(1))
                            .entities(spec)
                            .singleton(chief))
                    .join();
            cluster.onMemberEvent(events::add);
            accounts = cluster.entities(spec);
            joined.complete(accounts);
            return this;
        }

        Place where(String key) {
            return accounts.ref(key).ask(Where::new, LONG);
        }

        Place whereIsChief() {
            return cluster.singleton(chief).ask(Where::new, LONG);
        }

        Statistics.OfShards figures() {
            return system.statistics().clusters().get(0).kinds().get(0);
        }
    }

    @BeforeAll
    static void startZooKeeper() throws IOException, InterruptedException {
        zooKeeper = EmbeddedZooKeeper.start();
    }

    @AfterAll
    static void stopZooKeeper() throws IOException {
        zooKeeper.close();
    }

    @AfterEach
    void closeAndCheck() throws Exception {
        gate.complete(true);
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
        assertThat(journal.faults).isEmpty();
        assertThat(log.messages("is pinned")).isEmpty();
        assertThat(log.messages("gives up")).isEmpty();
        assertThat(log.messages("kills")).isEmpty();
    }

    /** ZooKeeper as an operator with no credentials sees it. */
    CuratorFramework client() {
        return clientOf(zooKeeper);
    }

    CuratorFramework clientOf(EmbeddedZooKeeper server) {
        CuratorFramework client = CuratorFrameworkFactory.newClient(server.connectString(), new RetryNTimes(0, 0));
        closeLater(client).start();
        return client;
    }

    /** Starts a server with a tick of 30 seconds, which so grants a lease of at least a minute. Gives its connect string. */
    String startServer(ServerCnxnFactory connections, Path data, boolean secure) throws Exception {
        ZooKeeperServer server = new ZooKeeperServer(data.toFile(), data.toFile(), 30_000);
        connections.configure(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, -1, secure);
        connections.startup(server);
        closeLater(server.getTxnLogFactory()::close);
        closeLater(connections::shutdown);
        return "127.0.0.1:" + connections.getLocalPort();
    }

    Site site(String node) {
        return new Site(ActorSystem.builder(node));
    }

    /** Nodes a, b and so on, once each has its share of the shards. */
    List<Site> cluster(int size) throws IOException, InterruptedException {
        List<Site> sites = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            sites.add(site(Character.toString('a' + i)).join());
        }
        awaitBalance(sites.toArray(Site[]::new));
        return sites;
    }

    static void awaitBalance(Site... sites) {
        until(() -> Stream.of(sites)
                .allMatch(site -> site.cluster.members().size() == sites.length
                        && site.figures().held() == SHARDS / sites.length));
    }

    /** Keys that a node is to host. */
    static Stream<String> keysOn(Site site) {
        return IntStream.range(0, 10_000)
                .mapToObj(number -> "key" + number)
                .filter(key -> site.accounts.hostOf(key).equals(Optional.of(site.cluster.self())));
    }

    <T extends AutoCloseable> T closeLater(T resource) {
        opened.push(resource);
        return resource;
    }

    static void until(Callable<Boolean> condition) {
        Awaitility.await().pollInterval(Duration.ofMillis(2)).atMost(LONG).until(condition);
    }
}
