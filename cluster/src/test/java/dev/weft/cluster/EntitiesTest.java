package dev.weft.cluster;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ContextPropagator;
import dev.weft.actor.DeadLetter;
import dev.weft.cluster.Account.Append;
import dev.weft.cluster.Account.Carry;
import dev.weft.cluster.Account.Command;
import dev.weft.cluster.Account.Perform;
import dev.weft.cluster.Account.Place;
import dev.weft.cluster.Account.Where;
import dev.weft.fiber.Fiber;
import dev.weft.supervision.Restart;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class EntitiesTest extends ClusterSuite {
    @Test
    void everyNodeReachesTheOneActorOfAnyKey() throws Exception {
        List<Site> sites = cluster(3);
        List<String> keys =
                List.of("", ".", "..", "a/b", "/", "é😀", "\ud800", "\udc00", "a\nb\0", "%0041", "k".repeat(50_000));

        for (String key : keys) {
            Place place = sites.get(0).where(key);
            assertThat(place.key()).isEqualTo(key);
            assertThat(sites).allMatch(site -> site.where(key).equals(place));
        }
        assertThat(journal.running).hasSize(keys.size() + 1);
        assertThat(sites)
                .allMatch(site -> keysOn(site)
                        .limit(5)
                        .allMatch(key -> sites.get(0).where(key).node().equals(site.system.name())));
        assertThat(sites.get(0).system.dump().toString())
                .contains("Cluster \"" + name + "\"", "members 3", "\"accounts\": shards 4 of 12");
    }

    @Test
    void aCrashKeepsTheMailboxAndHarmsNoOtherKey() throws Exception {
        Site site = site("a");
        site.spec = site.spec.shards(1).supervise(child -> child.backoff(Duration.ofMillis(1), Duration.ofMillis(1)));
        site.join();
        journal.acts.put("crash", lease -> {
            throw new IllegalStateException("told to");
        });
        Place neighbour = site.where("neighbour");

        for (int i = 0; i < 30; i++) {
            site.accounts.ref("poisoned").send(new Perform("crash"));
            site.accounts.ref("poisoned").send(new Append("test", i));
        }

        assertThat(site.where("poisoned").token()).isEqualTo(neighbour.token());
        assertThat(journal.appended).hasValue(30);
        assertThat(site.where("neighbour")).isEqualTo(neighbour);
    }

    @Test
    void aSlowStartHoldsUpNoOtherKeyUntilItsBufferIsFull() throws Exception {
        Site site = site("a");
        site.spec = site.spec.shards(1).maxBuffered(8);
        site.join();
        journal.acts.put("init slow", lease -> Fiber.await(gate));
        ActorRef<Command> slow = site.accounts.ref("slow");
        slow.send(new Append("test", 0));
        assertThat(site.where("quick").key()).isEqualTo("quick");

        AtomicInteger sent = new AtomicInteger(1);
        Fiber<Boolean> sender = Fiber.start(site.system.scheduler(), "sender", () -> {
            for (; sent.get() < 5_000; sent.incrementAndGet()) {
                slow.send(new Append("test", sent.get()));
            }
            return true;
        });
        until(() -> site.system.dump().actors().stream().anyMatch(actor -> actor.mailboxDepth() == 1_024)
                && site.figures().buffered() == 8);
        assertThat(sent.get())
                .as("the key's buffer, the shard's mailbox, the courier's hand and mailbox")
                .isLessThanOrEqualTo(8 + 1_024 + 128 + 8);
        gate.complete(true);

        sender.get();
        until(() -> journal.appended.get() == 5_000);
    }

    @Test
    void anIdleEntityStopsAndNoMessageFallsIntoTheGap() throws Exception {
        Site site = site("a");
        site.spec = site.spec.idleTimeout(Duration.ofMillis(1));
        site.join();

        int sent = 0;
        for (; journal.lives.get() < 100; sent++) {
            site.accounts.ref("a").send(new Append("test", sent));
            Fiber.sleep(sent % 4);
        }

        until(() -> site.figures().entities() == 0 && site.figures().buffered() == 0);
        site.where("a");
        assertThat(journal.appended).hasValue(sent);
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void aBusyEntityIsNotIdle() throws Exception {
        Site site = site("a");
        site.spec = site.spec
                .shards(1)
                .idleTimeout(Duration.ofMillis(20))
                .supervise(child -> child.shutdown(Duration.ZERO));
        site.join();
        CompletableFuture<Boolean> finished = new CompletableFuture<>();
        journal.acts.put("work", lease -> finished.complete(Fiber.await(gate)));
        site.accounts.ref("busy").send(new Perform("work"));

        for (int i = 0; i < 3; i++) {
            site.where("idle");
            until(() -> !journal.running.containsKey("idle"));
        }

        gate.complete(true);
        assertThat(finished.get()).isTrue();
    }

    @Test
    void aStopOrAKillOrAReturnEndsOneActorAndTheNextMessageFindsAnother() throws Exception {
        List<Site> sites = cluster(2);
        String key = keysOn(sites.get(1)).findFirst().orElseThrow();
        ActorRef<Command> ref = sites.get(0).accounts.ref(key);
        for (int i = 0; i < 100; i++) {
            ref.send(new Append("test", i));
            ref.stop();
        }
        Place first = ref.ask(Where::new, LONG);
        assertThat(journal.appended).hasValue(100);
        assertThat(journal.lives).hasValue(102);

        ref.kill();
        until(() -> journal.lives.get() == 103);
        ref.send(new Perform("return"));
        until(() -> sites.get(1).system.dump().actors().stream()
                .noneMatch(actor -> actor.path().endsWith("/" + key)));

        assertThat(ref.ask(Where::new, LONG).life()).isEqualTo(first.life() + 2);
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void aMessageThatCannotTravelFailsItsAskAndIsADeadLetter() throws Exception {
        List<Site> sites = cluster(2);
        String key = keysOn(sites.get(1)).findFirst().orElseThrow();
        ActorRef<Command> ref = sites.get(0).accounts.ref(key);

        assertThatThrownBy(() -> ref.<Object>ask(reply -> new Carry(new Object(), reply), LONG))
                .isInstanceOfSatisfying(
                        AskException.class,
                        failed -> assertThat(failed.reason().neverDelivered()).isTrue())
                .hasMessageContaining("entity \"" + key + "\" of \"accounts\"");
        assertThatThrownBy(() -> ref.<Object>ask(reply -> new Carry(ref, reply), LONG))
                .cause()
                .hasMessageContaining("send the key");

        assertThat(deadLetters)
                .hasSize(2)
                .allMatch(letter -> ((EntityMessage) letter.message()).key().equals(key));
        assertThat(ref.<Object>ask(reply -> new Carry("fine", reply), LONG)).isEqualTo("fine");
    }

    record Box(Object content) {}

    /** Cannot be read if it is odd. */
    record Fussy(int number) {
        static final AtomicBoolean PICKY = new AtomicBoolean();

        Fussy {
            if (PICKY.get() && number % 2 == 1) {
                throw new IllegalArgumentException("odd");
            }
        }
    }

    @Test
    void amongMessagesThatWaitedTogetherABadOrLargeOneCostsNoOther() throws Exception {
        BlockingQueue<Object> got = new LinkedBlockingQueue<>();
        EntitySpec<Box> spec = listeners(got);
        UnaryOperator<ClusterBuilder> settings =
                builder -> builder.entities(spec).node(node -> node.messages(Fussy.class));
        Entities<Box> entities = site("a").join(settings).cluster.entities(spec);
        List<Box> sound = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            Box message = new Box(i == 300 ? new Object() : i % 50 == 2 ? "x".repeat(262_000) : new Fussy(i));
            entities.ref("key").send(message);
            if (i % 2 == 0 && i != 300) {
                sound.add(message);
            }
        }
        Fussy.PICKY.set(true);

        site("b").join(builder -> settings.apply(builder).roles("host"));

        assertThat(take(got, sound.size()).equals(sound)).isTrue();
        until(() -> deadLetters.size() == 301);
        assertThat(deadLetters)
                .filteredOn(letter -> letter.reason() == DeadLetter.Reason.UNREADABLE)
                .hasSize(300);
    }

    private static EntitySpec<Box> listeners(BlockingQueue<Object> got) {
        return EntitySpec.of("listeners", Box.class, lease -> new BasicActor<Box, Void>() {
                    @Override
                    protected Void doRun() throws InterruptedException {
                        while (true) {
                            got.add(receive());
                        }
                    }
                })
                .role("host");
    }

    @Test
    void itsRefCannotBeWatchedOrLinked() throws Exception {
        Site site = site("a").join();
        Actor<Object, Object> watcher = new BasicActor<>() {
            @Override
            protected Object doRun() throws InterruptedException {
                return receive();
            }
        };
        site.system.spawn(watcher);

        assertThat(site.accounts.ref("a")).isEqualTo(site.accounts.ref("a")).isNotEqualTo(site.accounts.ref("b"));
        assertThatThrownBy(() -> watcher.watch(site.accounts.ref("a"))).hasMessageContaining("cannot be watched");
        assertThatThrownBy(() -> watcher.link(site.accounts.ref("a")))
                .hasMessageContaining("cannot be watched, linked");
    }

    @Test
    void aContextReachesAnEntityThatHasYetToStartOnAnotherNode() throws Exception {
        ThreadLocal<String> trace = new ThreadLocal<>();
        Site a = new Site(ActorSystem.builder("a").propagate("trace", ContextPropagator.of(trace))).join();
        Site b = new Site(ActorSystem.builder("b").propagate("trace", ContextPropagator.of(trace))).join();
        awaitBalance(a, b);
        BlockingQueue<String> seen = new LinkedBlockingQueue<>();
        journal.acts.put("note", lease -> seen.add(String.valueOf(trace.get())));
        ActorRef<Command> ref = a.accounts.ref(keysOn(b).findFirst().orElseThrow());

        for (String value : List.of("first", "second")) {
            trace.set(value);
            ref.send(new Perform("note"));
        }
        trace.remove();
        ref.send(new Perform("note"));

        assertThat(take(seen, 3)).containsExactly("first", "second", "null");
    }

    @Test
    void onlyNodesWithTheRoleHostAndMessagesWaitForOne() throws Exception {
        Site client = site("client");
        client.spec = client.spec.role("worker");
        client.join();
        CompletableFuture<Place> early = client.accounts.ref("a").askAsync(Where::new, LONG);
        assertThat(client.accounts.hostOf("a")).isEmpty();

        Site worker = site("worker");
        worker.spec = worker.spec.role("worker");
        worker.join(builder -> builder.roles("worker"));

        assertThat(early.get().node()).isEqualTo("worker");
        assertThat(client.figures().held()).isZero();
    }

    @Test
    void aSpecThatNoSupervisorTakesIsLogged() throws Exception {
        Site site = site("a");
        site.chief = site.chief.supervise(child -> child.restart(Restart.TEMPORARY));
        site.join();

        until(() -> !log.messages("cannot be started").isEmpty());
        assertThat(log.messages("cannot be started").get(0)).contains("chief", "since it retries for ever");
    }
}
