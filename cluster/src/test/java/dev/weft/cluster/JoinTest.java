package dev.weft.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.cluster.ClusterException.Reason;
import dev.weft.fiber.Fiber;
import dev.weft.remote.NodeAddress;
import dev.weft.supervision.SupervisionEvent;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import org.apache.zookeeper.ClientCnxnSocketNetty;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;
import org.junit.jupiter.api.Test;

class JoinTest extends ClusterSuite {
    private static void assertRefused(
            Site site, UnaryOperator<ClusterBuilder> settings, Reason reason, String... words) {
        assertThatThrownBy(() -> site.join(settings))
                .isInstanceOfSatisfying(
                        ClusterException.class,
                        failed -> assertThat(failed.reason()).isEqualTo(reason))
                .hasMessageContainingAll(words);
        assertThat(site.system.statistics().total().alive()).isZero();
        assertThat(site.system.statistics().clusters()).isEmpty();
    }

    private static long clientThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches(".*(Curator|SendThread|EventThread).*"))
                .count();
    }

    @Test
    void anEnsembleThatDoesNotAnswerFailsTheJoinAndLeavesNoThread() throws Exception {
        try (ServerSocket closing = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Site site = site("a");
            site.connectString = "127.0.0.1:" + closing.getLocalPort();

            assertRefused(
                    site,
                    builder -> builder.joinTimeout(Duration.ofMillis(300)),
                    Reason.UNREACHABLE,
                    site.connectString,
                    "within 300 ms");
        }
        until(() -> clientThreads() == 0);
    }

    @Test
    void anotherNumberOfShardsFailsTheJoinAndDisturbsNobody() throws Exception {
        Site a = site("a").join();
        Site b = site("b");
        b.spec = b.spec.shards(13);

        assertRefused(b, builder -> builder, Reason.INCOMPATIBLE, "\"accounts\"", "shards 12", "shards 13");
        assertThat(a.where("key").node()).isEqualTo("a");
        assertThat(a.events).hasSize(1);
    }

    @Test
    void anotherLayoutFailsTheJoinAndIsLeftAsItWas() throws Exception {
        client().create().forPath("/weft-" + name, "weft-cluster 2".getBytes(UTF_8));

        assertRefused(site("a"), builder -> builder, Reason.INCOMPATIBLE, "weft-cluster 2", "weft-cluster 1");
        assertThat(client().getChildren().forPath("/weft-" + name)).isEmpty();
    }

    @Test
    void aRootThatWasMadeWithNoDataFailsTheJoin() throws Exception {
        client().create().forPath("/weft-" + name, null);

        assertRefused(site("a"), builder -> builder, Reason.INCOMPATIBLE, "has \"\" at /weft-" + name);
    }

    @Test
    void aSecondFunctionOfSettingsKeepsWhatTheFirstHasSet() throws Exception {
        Queue<SupervisionEvent> events = new ConcurrentLinkedQueue<>();
        Site site = site("a");
        site.spec = site.spec.supervise(child -> child.onEvent(events::add)).supervise(child -> child.shutdown(LONG));

        site.join(
                builder -> builder.node(node -> node.advertise("localhost", 0)).node(node -> node.closeTimeout(LONG)));
        site.where("key");

        assertThat(site.cluster.self().address().host()).isEqualTo("localhost");
        assertThat(events).singleElement().isInstanceOf(SupervisionEvent.Started.class);
    }

    @Test
    void aViewThatCannotBeReadFailsTheJoin() throws Exception {
        site("a").join().cluster.close();
        client().setData().forPath("/weft-" + name + "/view", "plan accounts 7".getBytes(UTF_8));

        assertRefused(site("b"), builder -> builder, Reason.INCOMPATIBLE, "/view does not follow");
    }

    @Test
    void credentialsKeepOthersOut() throws Exception {
        Site a = site("a").join(builder -> builder.credentials("bank", "hunter2"));

        assertRefused(
                site("b"), builder -> builder.credentials("bank", "wrong"), Reason.REFUSED, "credentials", "NoAuth");
        assertRefused(site("c"), builder -> builder, Reason.REFUSED, "credentials");
        Site d = site("d").join(builder -> builder.credentials("bank", "hunter2"));

        awaitBalance(a, d);
        a.cluster
                .group("news", String.class)
                .subscribe(a.system.spawn(new NamesTest.Inbox(new LinkedBlockingQueue<>())));
        assertThatThrownBy(() -> client().getChildren().forPath("/weft-" + name + "/groups/news"))
                .hasMessageContaining("NoAuth");
        assertThat(log.messages("hunter2")).isEmpty();
    }

    @Test
    void anAclCanLetAnOperatorRead() throws Exception {
        List<ACL> rights = List.of(
                new ACL(ZooDefs.Perms.ALL, new Id("digest", DigestAuthenticationProvider.generateDigest("bank:pw"))),
                new ACL(ZooDefs.Perms.READ, ZooDefs.Ids.ANYONE_ID_UNSAFE));
        site("a").join(builder -> builder.credentials("bank", "pw").acl(rights));

        assertThat(client().getData().forPath("/weft-" + name + "/view"))
                .asString(UTF_8)
                .contains("plan accounts");
        assertRefused(site("b"), builder -> builder, Reason.REFUSED, "credentials");
    }

    @Test
    void aClientPropertyHoldsForItsNodeAlone() throws Exception {
        Set<Thread> earlier = Thread.getAllStackTraces().keySet();
        LongSupplier nettyThreads = () -> Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !earlier.contains(thread) && thread.getName().startsWith("zkNetty"))
                .count();

        site("a")
                .join(builder ->
                        builder.clientProperty("zookeeper.clientCnxnSocket", ClientCnxnSocketNetty.class.getName()));
        assertThat(nettyThreads.getAsLong()).isOne();
        site("b").join();
        assertThat(nettyThreads.getAsLong()).isOne();
    }

    @Test
    void aPathInTheConnectStringHoldsAll() throws Exception {
        Site missing = site("a");
        missing.connectString += "/" + name;
        assertRefused(missing, builder -> builder, Reason.REFUSED, "NoNode");

        client().create().forPath("/" + name);

        assertThat(missing.join().where("key").node()).isEqualTo("a");
        assertThat(client().getChildren().forPath("/" + name)).containsExactly("weft-" + name);
    }

    @Test
    void joinsAndLeavesOnAFiberWithoutPinning() throws Exception {
        Site site = site("a");
        Fiber<Boolean> fiber = Fiber.start(site.system.scheduler(), "main", () -> {
            Cluster cluster = Cluster.builder(site.system, name, site.connectString)
                    .entities(site.spec)
                    .join();
            boolean inTouch = cluster.isInTouch();
            cluster.close();
            return inTouch && !cluster.isInTouch();
        });

        assertThat(fiber.get()).isTrue();
        until(() -> clientThreads() == 0);
    }

    @Test
    void anEmbeddedServerIsRefusedAPortThatIsInUse() {
        int port = NodeAddress.parse(zooKeeper.connectString()).port();

        assertThatThrownBy(() -> EmbeddedZooKeeper.start(port)).isInstanceOf(BindException.class);
    }

    @Test
    void badSettingsAreRefusedAtOnce() throws Exception {
        Site site = site("a");
        ClusterBuilder builder =
                Cluster.builder(site.system, name, site.connectString).entities(site.spec);

        assertThatThrownBy(() -> Cluster.builder(site.system, name, " ")).hasMessageContaining("names no server");
        assertThatThrownBy(() -> Cluster.builder(site.system, name, "127.0.0.1:port"))
                .hasMessageContaining("host:port");
        assertThatThrownBy(() -> builder.entities(site.spec)).hasMessageContaining("has the name of");
        assertThatThrownBy(() -> builder.leaseTimeout(Duration.ZERO)).hasMessageContaining("leaseTimeout must be");
        assertThatThrownBy(() -> site.spec.shards(0)).hasMessageContaining("shards must be");
        assertThatThrownBy(() -> builder.join().singleton(site.chief)).hasMessageContaining("did not join");
    }

    @Test
    void aClusterOrAKindMayBeNamedAsAPartOfWeftsOwnTree() throws Exception {
        name = "shards";
        Site site = site("a");
        site.join(builder -> builder.entities(
                EntitySpec.of("groups", String.class, lease -> new NamesTest.Inbox(new LinkedBlockingQueue<>()))));

        assertThat(site.where("key").node()).isEqualTo("a");
        assertThat(site.cluster.group("news", String.class).nodeCount()).isZero();
    }

    @Test
    void closingTheSystemEndsAJoinThatIsWaiting() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Site site = site("a");
            site.connectString = "127.0.0.1:" + silent.getLocalPort();
            FutureTask<Site> joining = new FutureTask<>(site::join);
            new Thread(joining).start();

            Socket dialled = silent.accept();
            site.system.close();
            dialled.close();
            silent.close();

            assertThatThrownBy(() -> joining.get(LONG.toSeconds(), TimeUnit.SECONDS))
                    .cause()
                    .isInstanceOf(ClusterException.class)
                    .hasMessageContaining("was closed");
        }
        until(() -> clientThreads() == 0);
    }
}
