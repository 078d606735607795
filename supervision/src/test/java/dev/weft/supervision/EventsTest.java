package dev.weft.supervision;

import static dev.weft.testing.Queues.take;
import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.SupervisionEvent.Crashed;
import dev.weft.supervision.SupervisionEvent.Ended;
import dev.weft.supervision.SupervisionEvent.GaveUp;
import dev.weft.supervision.SupervisionEvent.Restarting;
import dev.weft.supervision.SupervisionEvent.StartFailed;
import dev.weft.supervision.SupervisionEvent.Started;
import dev.weft.supervision.SupervisionEvent.Stuck;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class EventsTest extends TreeSuite {
    private final BlockingQueue<SupervisionEvent> heard = new LinkedBlockingQueue<>();
    private final IllegalStateException boom = new IllegalStateException("boom");
    private final SupervisorSpec top =
            SupervisorSpec.oneForOne("top").closeSystemOnGiveUp(false).onEvent(heard::add);

    private record Secret(RuntimeException thrown, String password) implements Worker.Order {
        @Override
        public void run(Worker self) {
            throw thrown;
        }
    }

    @Test
    void eventsComeInTheOrderOfCauseAndEffect() throws Exception {
        Supervisor tree = start(top.maxRestarts(1, LONG).child(worker("a")));
        ActorRef<Object> a = tree.ref(worker("a"));
        hold(a, gate, self -> {});
        a.send(new Secret(boom, "swordfish"));
        a.send("queued");
        a.send(Worker.EXIT);

        gate.complete(true);

        endOf(tree.ref());
        assertThat(heard)
                .containsExactly(
                        new Started("top/a"),
                        new Started("top"),
                        new Crashed("top/a", boom, Secret.class, 2),
                        new Ended("top/a", new ExitReason.Failed(boom)),
                        new Restarting("top/a", Duration.ZERO),
                        new Started("top/a"),
                        new Ended("top/a", new ExitReason.Normal()),
                        new GaveUp("top", "top/a"),
                        new Ended("top", new ExitReason.Shutdown()));
        assertThat(log.records("crashed")).singleElement().satisfies(report -> {
            assertThat(report.getThrown()).isSameAs(boom);
            assertThat(report.getMessage())
                    .contains("top/a", Secret.class.getName(), "2 in its mailbox")
                    .doesNotContain("swordfish");
        });
    }

    @Test
    void aFailedStartIsToldAtEachLevelWithItsFirstCause() {
        SupervisorSpec spec = top.child(ChildSpec.of("a", () -> {
            throw boom;
        }));

        assertThatThrownBy(() -> start(spec)).isInstanceOf(StartException.class);

        assertThat(heard).containsExactly(new StartFailed("top/a", boom), new StartFailed("top", boom));
    }

    @Test
    void aListenerHearsOnlyOfItsOwnPartOfTheTree() {
        start(SupervisorSpec.oneForOne("top")
                .child(worker("a"))
                .child(SupervisorSpec.oneForOne("part").onEvent(heard::add).child(worker("b"))));

        assertThat(heard).containsExactly(new Started("top/part/b"), new Started("top/part"));
    }

    @Test
    void aChildThatIgnoresAKillIsStuckAndIsReplaced() throws Exception {
        use(ActorSystem.builder("test").killGrace(SHORT));
        ActorRef<Object> a = start(top.child(worker("a"))).ref(worker("a"));
        CompletableFuture<Boolean> blocked = new CompletableFuture<>();
        order(a, self -> {
            blocked.complete(true);
            gate.join();
        });
        blocked.get();
        heard.clear();

        a.kill();

        assertThat(take(heard, 4))
                .containsExactly(
                        new Stuck("top/a"),
                        new Ended("top/a", new ExitReason.Killed()),
                        new Restarting("top/a", Duration.ZERO),
                        new Started("top/a"));
    }

    @Test
    void aListenerThatThrowsHarmsNeitherTheTreeNorOtherListeners() {
        ChildSpec<Object> a = worker("a").onEvent(event -> {
            throw new StackOverflowError();
        });
        Supervisor tree = start(top.child(a));

        tree.ref(a).send(Worker.CRASH);

        assertThat(ping(tree.ref(a))).isEqualTo("a");
        assertThat(heard).hasSize(6);
        assertThat(log.messages("A listener failed")).hasSize(1);
    }

    @Test
    void aListenerCannotDeadlockItsSupervisor() {
        CompletableFuture<Supervisor> tree = new CompletableFuture<>();
        tree.complete(start(top.child(worker("a")).onEvent(event -> {
            if (event instanceof Restarting) {
                tree.join().children();
            }
        })));

        tree.join().ref(worker("a")).send(Worker.CRASH);

        assertThat(ping(tree.join().ref(worker("a")))).isEqualTo("a");
        assertThat(log.records("A listener failed").get(0).getThrown()).hasMessageContaining("cannot wait");
    }

    @Test
    void aListenerThatSendsToAFullChildAtItsStartCannotKeepItFromRunning() throws Exception {
        CompletableFuture<ActorRef<Object>> ref = new CompletableFuture<>();
        ChildSpec<Object> plain =
                ChildSpec.of("plain", () -> new BasicActor<Object, Object>(new MailboxConfig(1, OverflowPolicy.BLOCK)) {
                    @Override
                    protected Object doRun() throws InterruptedException {
                        return received.add(receive());
                    }
                });
        ref.complete(start(top.child(plain).onEvent(event -> {
                    if (event instanceof Started && ref.isDone() && gate.complete(true)) {
                        ref.join().send("fills it");
                        ref.join().send("finds no room");
                    }
                }))
                .ref(plain));

        ref.join().send("first");

        gate.get();
        assertThat(take(received, 2)).containsExactly("first", "fills it");
    }

    @Test
    void theLogDoesNotKeepAnEndedTreeReachable() throws Exception {
        WeakReference<?> child = crashOnceAndStop();

        eventually().pollInterval(SHORT).until(() -> {
            System.gc();
            return child.refersTo(null);
        });
    }

    private WeakReference<?> crashOnceAndStop() throws Exception {
        ChildSpec<Object> child = worker("a");
        Supervisor tree = start(SupervisorSpec.oneForOne("brief").child(child));
        tree.ref(child).send(Worker.CRASH);
        ping(tree.ref(child));
        tree.ref().stop();
        endOf(tree.ref());
        return new WeakReference<>(tree.ref(child));
    }

    @Test
    void aCrashLoopIsCountedInTheLogAndToldInFullToListeners() {
        DynamicSupervisor<Integer, Object> carts = DynamicSpec.<Integer, Object>of("carts", key -> worker("c" + key))
                .maxRestarts(1_000, LONG)
                .onEvent(heard::add)
                .start(system);
        for (int i = 0; i < 500; i++) {
            carts.getOrStart(i % 100).send(Worker.CRASH);
            ping(carts.getOrStart(i % 100));
        }

        system.close();

        assertThat(heard).filteredOn(Crashed.class::isInstance).hasSize(500);
        assertThat(log.messages("")).hasSize(21).last().asString().startsWith("480 more like this");
    }
}
