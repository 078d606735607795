package dev.weft.docs;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.cluster.Cluster;
import dev.weft.cluster.ClusterBuilder;
import dev.weft.cluster.EmbeddedZooKeeper;
import dev.weft.cluster.EntitySpec;
import dev.weft.cluster.Group;
import dev.weft.cluster.Lease;
import dev.weft.cluster.MemberEvent;
import dev.weft.cluster.SingletonSpec;
import dev.weft.fiber.Fiber;
import dev.weft.remote.Tls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of cluster.md. */
class ClusterSnippetsTest {
    /** Held here, since a logger that nobody refers to is collected, and its level with it. */
    private static final Logger APACHE = Logger.getLogger("org.apache");

    @BeforeAll
    static void quietenZooKeeperAndCurator() {
        APACHE.setLevel(Level.SEVERE);
    }

    static final class Store {
        private final Map<String, Long> balances = new HashMap<>();
        private final Map<String, Long> tokens = new HashMap<>();

        synchronized long load(String key, long token) {
            if (tokens.merge(key, token, Math::max) != token) {
                throw new IllegalStateException(key + " has a later owner");
            }
            return balances.getOrDefault(key, 0L);
        }

        synchronized long save(String key, long token, long balance) {
            long before = load(key, token);
            balances.put(key, balance);
            return before;
        }
    }

    record Deposit(long cents, ReplyTo<Long> balance) {}

    static final class Account extends BasicActor<Deposit, Void> {
        private final Store store;
        private final Lease lease;
        private long balance;

        Account(Store store, Lease lease) {
            this.store = store;
            this.lease = lease;
        }

        @Override
        protected void init() throws Exception {
            balance = Fiber.blocking(() -> store.load(lease.key(), lease.token()));
        }

        @Override
        protected Void doRun() throws Exception {
            while (true) {
                Deposit deposit = receive();
                balance += deposit.cents();
                Fiber.blocking(() -> store.save(lease.key(), lease.token(), balance));
                deposit.balance().send(balance);
            }
        }
    }

    private final Store store = new Store();

    @Test
    void anEntityKeepsItsStateInTheStore() throws Exception {
        EntitySpec<Deposit> accounts = EntitySpec.of("accounts", Deposit.class, lease -> new Account(store, lease));
        try (EmbeddedZooKeeper zooKeeper = EmbeddedZooKeeper.start();
                ActorSystem system = ActorSystem.create("bank")) {
            Cluster cluster = Cluster.builder(system, "bank", zooKeeper.connectString())
                    .entities(accounts)
                    .join();
            ActorRef<Deposit> alice = cluster.entities(accounts).ref("alice");
            long balance = alice.ask(reply -> new Deposit(100, reply), ofSeconds(5));

            alice.stop();
            assertThat(balance).isEqualTo(100);
            assertThat(alice.<Long>ask(reply -> new Deposit(1, reply), ofSeconds(30)))
                    .isEqualTo(101);
        }
    }

    @Test
    void aSingletonANameAndAGroup() throws Exception {
        SingletonSpec<Deposit> vault = SingletonSpec.of("vault", Deposit.class, lease -> new Account(store, lease))
                .role("backend");

        BlockingQueue<Object> events = new LinkedBlockingQueue<>();
        try (EmbeddedZooKeeper zooKeeper = EmbeddedZooKeeper.start();
                ActorSystem system = ActorSystem.create("bank")) {
            Cluster cluster = Cluster.builder(system, "bank", zooKeeper.connectString())
                    .roles("backend")
                    .singleton(vault)
                    .join();
            ActorRef<String> teller = system.spawn(new BasicActor<String, Void>() {
                @Override
                protected Void doRun() throws InterruptedException {
                    while (true) {
                        events.add(receive());
                    }
                }
            });
            long total = cluster.singleton(vault).ask(reply -> new Deposit(100, reply), ofSeconds(5));
            cluster.onMemberEvent(events::add);
            boolean mine = cluster.register("teller", teller, String.class);
            ActorRef<String> found =
                    cluster.lookup("teller", String.class, ofSeconds(5)).orElseThrow();

            Group<String> rates = cluster.group("rates", String.class);
            rates.subscribe(teller);
            rates.publish("EUR 1.08");

            assertThat(total).isEqualTo(100);
            assertThat(mine).isTrue();
            assertThat(found).isSameAs(teller);
            assertThat(List.of(events.take(), events.take()))
                    .containsExactly(new MemberEvent.Joined(cluster.self()), "EUR 1.08");
        }
    }

    static ClusterBuilder inProduction(ActorSystem system, Path keys, String host, Tls certificates)
            throws IOException {
        return Cluster.builder(system, "bank", "zk1.internal:2281,zk2.internal:2281,zk3.internal:2281")
                .credentials("bank", Files.readString(keys.resolve("password")).strip())
                .tls(keys.resolve("client.p12"), keys.resolve("ca.p12"), "changeit")
                .roles("backend")
                .node(node -> node.bind(host, 2552).tls(certificates));
    }

    @Test
    void productionNeedsItsKeys(@TempDir Path keys) throws IOException {
        Files.writeString(keys.resolve("password"), "secret\n");
        try (ActorSystem system = ActorSystem.create("bank")) {
            assertThatThrownBy(() -> inProduction(system, keys, "127.0.0.1", null))
                    .hasMessageContaining(".p12\" cannot be read");
        }
    }
}
