package dev.weft.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.cluster.Account.Perform;
import dev.weft.cluster.Account.Place;
import dev.weft.cluster.MemberEvent.Joined;
import dev.weft.cluster.MemberEvent.Left;
import dev.weft.fiber.Fiber;
import dev.weft.remote.NodeAddress;
import dev.weft.remote.Proxy;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.Test;

class LapseTest extends ClusterSuite {
    @Test
    void aNodeThatLosesZooKeeperKillsItsWorkAndCanStillClose() throws Exception {
        EmbeddedZooKeeper own = closeLater(EmbeddedZooKeeper.start());
        Site site = site("a");
        site.connectString = own.connectString();
        site.join(builder -> builder.leaseTimeout(Duration.ofSeconds(6)));
        CompletableFuture<Lease> lease = new CompletableFuture<>();
        journal.acts.put("hang", held -> {
            lease.complete(held);
            Fiber.await(gate);
        });
        site.accounts.ref("key").send(new Perform("hang"));
        lease.get();

        own.close();

        until(journal.running::isEmpty);
        assertThat(lease.get().isHeld()).isFalse();
        until(() -> !log.messages("has stopped its singletons and shards").isEmpty());
        assertThat(site.system.dump().toString()).contains("OUT OF TOUCH");
        assertThatThrownBy(() -> site.cluster.lookup("any", String.class, LONG)).isInstanceOf(ClusterException.class);
        CompletableFuture<Place> buffered = site.accounts.ref("key").askAsync(Account.Where::new, LONG);
        site.cluster.close();
        assertThatThrownBy(buffered::get).cause().hasMessageContaining("never received");
    }

    @Test
    void aNodeCarriesOnWithAnEmptyEnsembleWhoseTokensAreLower() throws Exception {
        CuratorFramework client = client();
        for (int i = 0; i < 1_000; i++) {
            client.setData().inBackground().forPath("/", new byte[0]);
        }
        client.setData().forPath("/", new byte[0]);
        Proxy door = proxyTo(zooKeeper.connectString());
        Site site = site("a");
        site.connectString = "127.0.0.1:" + door.port();
        site.chief = site.chief.role("none");
        Place before = site.join().where("key");
        Member first = site.cluster.self();

        door.forwardTo(NodeAddress.parse(closeLater(EmbeddedZooKeeper.start()).connectString())
                .port());
        deleteEntry(first, zooKeeper);
        until(() -> site.events.contains(new Left(first)));
        journal.forgetTokens();

        assertThat(site.where("key").token()).isLessThan(before.token());
        site.cluster.close();
    }

    @Test
    void theViewOfAnotherEnsembleIsReadThoughItHasTheSameTransactionNumber() throws Exception {
        EmbeddedZooKeeper old = closeLater(EmbeddedZooKeeper.start());
        EmbeddedZooKeeper next = closeLater(EmbeddedZooKeeper.start());
        Proxy door = proxyTo(old.connectString());
        Site site = site("a");
        site.connectString = "127.0.0.1:" + door.port();
        site.chief = site.chief.role("none");
        Member first = site.join().cluster.self();
        String view = "/weft-" + name + "/view";
        long number = clientOf(old).checkExists().forPath(view).getMzxid();
        CuratorFramework operator = clientOf(next);
        operator.create().forPath("/weft-" + name, Layout.VERSION.getBytes(UTF_8));
        operator.create().forPath(view);
        Stat written;
        do {
            written = operator.setData().forPath(view, "serial 1000".getBytes(UTF_8));
        } while (written.getMzxid() < number);
        assertThat(written.getMzxid()).isEqualTo(number);

        door.forwardTo(NodeAddress.parse(next.connectString()).port());
        deleteEntry(first, old);
        until(() -> site.events.size() == 3);

        assertThat(operator.getData().forPath(view)).asString(UTF_8).startsWith("serial 1001\n");
    }

    @Test
    void aNodeWhoseEntryIsDeletedJoinsAgainWithItsNamesAndGroupsAndNewTokens() throws Exception {
        Site a = site("a").join(builder -> builder.leaseTimeout(Duration.ofHours(1)));
        Site b = site("b").join();
        awaitBalance(a, b);
        BlockingQueue<String> got = new LinkedBlockingQueue<>();
        ActorRef<String> inbox = a.system.spawn(new NamesTest.Inbox(got));
        a.cluster.register("inbox", inbox, String.class);
        a.cluster.group("news", String.class).subscribe(inbox);
        Member first = a.cluster.self();
        Place chief = b.whereIsChief();

        deleteEntry(first, zooKeeper);

        until(() -> b.events.size() == 4 && a.events.size() == 4);
        assertThat(b.events.subList(2, 4)).containsExactly(new Left(first), new Joined(a.cluster.self()));
        assertThat(a.events).isEqualTo(b.events);
        assertThat(a.whereIsChief().token()).isGreaterThan(chief.token());
        awaitBalance(a, b);
        until(() -> b.cluster.lookup("inbox", String.class, LONG).isPresent());
        Group<String> news = b.cluster.group("news", String.class);
        until(() -> news.nodeCount() == 1);
        news.publish("again");
        assertThat(got.take()).isEqualTo("again");
    }

    /** Ends that member's term at once. */
    private void deleteEntry(Member member, EmbeddedZooKeeper server) throws Exception {
        clientOf(server).delete().forPath(new Layout(name).member(member.id()));
    }

    private Proxy proxyTo(String address) throws IOException {
        Proxy proxy = closeLater(new Proxy());
        proxy.forwardTo(NodeAddress.parse(address).port());
        return proxy;
    }
}
