package dev.weft.cluster;

import static dev.weft.testing.Queues.take;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.fiber.Fiber;
import dev.weft.remote.Proxy;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NamesTest extends ClusterSuite {
    static final class Inbox extends BasicActor<String, Void> {
        final BlockingQueue<String> got;

        Inbox(BlockingQueue<String> got) {
            this.got = got;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                String message = receive();
                got.add(message);
                if (message.equals("crash")) {
                    throw new IllegalStateException("told to");
                }
            }
        }
    }

    private final BlockingQueue<String> got = new LinkedBlockingQueue<>();

    private ActorRef<String> inbox(Site site) {
        return site.system.spawn(new Inbox(got));
    }

    private static Optional<ActorRef<String>> find(Site site, String name) throws Exception {
        return site.cluster.lookup(name, String.class, LONG);
    }

    @Test
    void anyStringIsANameThatOneActorHas() throws Exception {
        List<Site> sites = cluster(2);
        for (String name : List.of("", ".", "..", "a/b", "é😀", "\ud800", "\udc00", "%", "a\n\0", "zookeeper")) {
            ActorRef<String> holder = inbox(sites.get(0));
            assertThat(sites.get(0).cluster.register(name, holder, String.class))
                    .isTrue();
            assertThat(sites.get(0).cluster.register(name, holder, String.class))
                    .isTrue();
            for (Site site : sites) {
                assertThat(site.cluster.register(name, inbox(site), String.class))
                        .isFalse();
                find(site, name).orElseThrow().send(name);
                assertThat(take(got, 1)).containsExactly(name);
            }
        }
        assertThatThrownBy(() -> sites.get(1).cluster.lookup("a/b", Integer.class, LONG))
                .hasMessageContaining("java.lang.String");
        assertThatThrownBy(() -> find(sites.get(0), "x".repeat(1_001)))
                .hasMessageContaining("may have 1000 characters");
    }

    @Test
    void aNameOutlivesARestartAndVanishesWithItsActorOrNode() throws Exception {
        List<Site> sites = cluster(2);
        Site a = sites.get(0);
        Site b = sites.get(1);
        ChildSpec<String> spec = ChildSpec.of("inbox", () -> new Inbox(got));
        Supervisor tree =
                SupervisorSpec.oneForOne("top").maxRestarts(5, LONG).child(spec).start(a.system);
        a.cluster.register("supervised", tree.ref(spec), String.class);
        a.cluster.register("plain", inbox(a), String.class);
        a.cluster.register("freed", inbox(a), String.class);

        List.of("crash", "crash", "alive").forEach(tree.ref(spec)::send);
        take(got, 3);
        assertThat(a.cluster.unregister("freed")).isTrue();
        assertThat(b.cluster.unregister("plain")).isFalse();
        assertThat(find(b, "freed")).isEmpty();
        assertThat(find(b, "supervised")).isPresent();

        tree.terminate("inbox");
        assertThat(find(b, "supervised")).isEmpty();
        ActorRef<String> heir = inbox(b);
        until(() -> b.cluster.register("supervised", heir, String.class));

        a.cluster.close();
        assertThat(find(b, "plain")).isEmpty();
        assertThatThrownBy(() -> a.cluster.register("late", inbox(a), String.class))
                .isInstanceOf(ClusterException.class);
    }

    @Test
    void aGroupReachesEverySubscriberInOrderUntilItIsGone() throws Exception {
        List<Site> sites = cluster(3);
        List<Group<String>> groups = new ArrayList<>();
        for (Site site : sites) {
            groups.add(site.cluster.group("news/é", String.class));
        }
        List<BlockingQueue<String>> heard = new ArrayList<>();
        List<ActorRef<String>> subscribers = new ArrayList<>();
        for (int node : new int[] {0, 1, 1, 2}) {
            heard.add(new LinkedBlockingQueue<>());
            subscribers.add(sites.get(node).system.spawn(new Inbox(heard.get(heard.size() - 1))));
            groups.get(node).subscribe(subscribers.get(subscribers.size() - 1));
        }
        until(() -> groups.get(0).nodeCount() == 3);

        List<String> news =
                IntStream.range(0, 3_000).mapToObj(Integer::toString).toList();
        for (String item : news) {
            groups.get(0).publish(item);
        }

        for (BlockingQueue<String> queue : heard) {
            assertThat(take(queue, news.size())).isEqualTo(news);
        }
        assertThat(site("late").join().cluster.group("news/é", String.class).nodeCount())
                .isEqualTo(3);
        assertThat(groups.get(1).unsubscribe(subscribers.get(1))).isTrue();
        subscribers.get(0).stop();
        sites.get(2).cluster.close();
        until(() -> groups.get(0).nodeCount() == 1);
        groups.get(0).publish("last");
        assertThat(take(heard.get(2), 1)).containsExactly("last");
        assertThat(heard).allMatch(Queue::isEmpty);
        assertThatThrownBy(() -> sites.get(0).cluster.group("news/é", Integer.class))
                .hasMessageContaining("takes java.lang.String");
    }

    @Test
    void aNodeThatRestartedAtItsAddressGetsAMessageOnceWhileItsOldEntryLingers() throws Exception {
        List<Site> sites = cluster(2);
        Site b = sites.get(1);
        b.cluster.group("news", String.class).subscribe(inbox(b));
        client().create()
                .forPath(
                        "/weft-" + name + "/groups/news/dead",
                        ("dead " + b.cluster.node().address()).getBytes(UTF_8));
        Group<String> news = sites.get(0).cluster.group("news", String.class);
        Site c = site("c").join();
        Group<String> atC = c.cluster.group("news", String.class);
        atC.subscribe(inbox(c));
        until(() -> news.nodeCount() > 1);
        c.cluster.close();

        until(() -> sites.get(0).cluster.members().size() == 2 && news.nodeCount() == 1);
        news.publish("once");
        news.publish("next");

        assertThat(take(got, 2)).containsExactly("once", "next");
    }

    @Test
    void aSlowNodeIsWaitedForByANewGroupAndIsNoCauseForAWarning() throws Exception {
        Proxy door = closeLater(new Proxy());
        Site slow = site("slow").join(builder -> builder.node(node -> node.advertise("127.0.0.1", door.port())));
        door.forwardTo(slow.cluster.node().boundPort());
        slow.cluster.group("news", String.class).subscribe(inbox(slow));
        door.stall(true);
        Site late = site("late").join();

        CompletableFuture<Account.Place> chief =
                late.cluster.singleton(late.chief).askAsync(Account.Where::new, LONG);
        Fiber<Group<String>> news =
                Fiber.start(late.system.scheduler(), "publisher", () -> late.cluster.group("news", String.class));
        assertThatThrownBy(() -> news.get(2 * Station.LOOKUP_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS))
                .isInstanceOf(TimeoutException.class);
        door.stall(false);
        news.get().publish("first");

        assertThat(take(got, 1)).containsExactly("first");
        assertThat(chief.get().node()).isEqualTo("slow");
        assertThat(log.messages("cannot be reached")).isEmpty();
    }
}
