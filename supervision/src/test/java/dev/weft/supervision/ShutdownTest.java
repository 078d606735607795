package dev.weft.supervision;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.LocalActor;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ShutdownTest extends TreeSuite {
    private final ChildSpec<Object> a = worker("a");
    private final ChildSpec<Object> b = worker("b");
    private final SupervisorSpec root = SupervisorSpec.oneForOne("root");

    @Test
    void nobodyWaitsOnTheChildOfASupervisorThatWillNotComeBack() throws Exception {
        SupervisorSpec inner =
                SupervisorSpec.oneForOne("inner").maxRestarts(0, LONG).child(a);
        Supervisor tree = start(root.maxRestarts(0, LONG)
                .closeSystemOnGiveUp(false)
                .child(inner)
                .child(b));
        order(tree.ref(b), self -> {
            tree.ref(a).send(Worker.CRASH);
            ping(tree.ref(a));
        });

        assertThat(endOf(tree.ref())).isEqualTo("shutdown");
        assertThat(events).containsExactly("-a:boom", "-b:boom");
    }

    @Test
    void aTreeMaySpawnWhileItDrainsAndWhatItSpawnedIsStopped() throws Exception {
        Supervisor tree = start(root.child(a));
        ActorRef<Object> loose = system.spawn(new Worker(this, "loose", MailboxConfig.unbounded()));
        order(tree.ref(a), self -> {
            LocalActor.join(loose);
            new Worker(this, "late", MailboxConfig.unbounded()).spawn();
        });

        system.close();

        assertThat(events).endsWith("-late:shutdown").contains("-a:shutdown");
    }

    @Test
    void aSupervisorOutlivesAStrangerThatLinkedToIt() throws Exception {
        Supervisor tree = start(root.child(a));
        ActorRef<Object> stranger = system.spawn(new Worker(this, "stranger", MailboxConfig.unbounded()));
        order(stranger, self -> self.link(tree.ref()));
        stranger.send(Worker.EXIT);
        LocalActor.join(stranger);

        tree.ref().stop();

        assertThat(endOf(tree.ref())).isEqualTo("shutdown");
    }

    @Test
    void closeStopsUnsupervisedActorsThenTreesInReverseOrder() throws Exception {
        start(root.child(a));
        ping(system.spawn(new Worker(this, "loose", MailboxConfig.unbounded())));
        start(root.child(b).child(worker("c")));
        system.close();
        assertThat(events).containsExactly("-loose:shutdown", "-c:shutdown", "-b:shutdown", "-a:shutdown");
    }

    @Test
    void closeKillsATreeThatOutstaysItsDeadline() throws Exception {
        use(ActorSystem.builder("impatient").treeStopTimeout(SHORT).killGrace(LONG));
        Supervisor tree = start(root.child(a).child(b));
        hang(tree.ref(b));
        system.close();
        assertThat(events).containsExactlyInAnyOrder("-a:killed", "-b:killed");
        assertThat(List.of(endOf(tree.ref(a)), endOf(tree.ref(b)))).containsOnly("killed");
    }

    @Test
    void aRootThatGivesUpClosesItsSystem() throws Exception {
        start(SupervisorSpec.oneForOne("bystander").child(b));
        start(root.maxRestarts(0, LONG).child(a)).ref(a).send(Worker.CRASH);
        await().atMost(Duration.ofSeconds(30)).until(system::isClosed);
        assertThat(events).containsExactly("-a:boom", "-b:shutdown");
        assertThat(log.messages("gives up")).singleElement().asString().contains("\"root\"", "root/a");
    }

    @Test
    void aRootThatGivesUpLeavesItsSystemOpenIfTold() throws Exception {
        Supervisor tree =
                start(root.maxRestarts(0, LONG).closeSystemOnGiveUp(false).child(a));
        tree.ref(a).send(Worker.CRASH);
        assertThat(endOf(tree.ref())).isEqualTo("shutdown");
        assertThat(ping(start(root.child(b)).ref(b))).isEqualTo("b");
    }

    @Test
    void aLeafThatOutlastsTheMiddleLevelsDeadlineEndsOrIsNamedAsStuck() throws Exception {
        use(ActorSystem.builder("impatient").killGrace(SHORT));
        SupervisorSpec middle = SupervisorSpec.oneForOne("middle")
                .shutdown(SHORT)
                .child(SupervisorSpec.oneForOne("inner").child(a).child(b));
        Supervisor tree = start(root.child(middle));
        order(tree.ref(b), self -> {
            received.add("stuck");
            gate.join();
        });
        take(received, 1);
        tree.ref().stop();
        LocalActor.join(tree.ref());
        for (ActorRef<?> ref :
                List.of(tree.ref(a), tree.ref(b), tree.supervisor(middle).ref())) {
            assertThatThrownBy(() -> LocalActor.join(ref, 0, TimeUnit.SECONDS)).hasMessageContaining("Killed");
        }
        assertThat(log.messages("did not stop")).singleElement().asString().contains("root/middle");
        assertThat(log.messages("declared dead")).anyMatch(message -> message.contains("root/middle/inner/b"));
    }

    @Test
    void aKilledRootTakesEveryDescendantDown() throws Exception {
        Supervisor tree =
                start(root.child(a).child(SupervisorSpec.oneForOne("inner").child(b)));
        tree.ref().kill();
        assertThat(List.of(endOf(tree.ref()), endOf(tree.ref(a)), endOf(tree.ref(b))))
                .containsOnly("killed");
    }

    /** Its second start holds the supervisor where no kill can reach it. */
    private ChildSpec<Object> trap(CompletableFuture<Strand> trapped) {
        AtomicInteger starts = new AtomicInteger();
        return ChildSpec.of("trap", () -> {
            if (starts.incrementAndGet() == 2) {
                trapped.complete(Strand.current());
                gate.join();
            }
            return new Worker(this, "trap", MailboxConfig.unbounded());
        });
    }

    @Test
    void aRootThatIsDeclaredDeadLeavesNoOrphan() throws Exception {
        use(ActorSystem.builder("impatient").killGrace(SHORT));
        CompletableFuture<Strand> trapped = new CompletableFuture<>();
        ChildSpec<Object> trap = trap(trapped);
        Supervisor tree = start(root.child(a).child(trap));
        tree.ref(trap).send(Worker.CRASH);
        trapped.get();
        tree.ref().kill();
        assertThat(endOf(tree.ref(a))).isEqualTo("killed");
        assertThat(endOf(tree.ref(trap))).isEqualTo("boom");
    }

    @Test
    void aSupervisorThatWasDeclaredDeadLeavesItsSuccessorsChildrenAlone() throws Exception {
        use(ActorSystem.builder("impatient").killGrace(SHORT));
        CompletableFuture<Strand> trapped = new CompletableFuture<>();
        ChildSpec<Object> trap = trap(trapped);
        SupervisorSpec inner = SupervisorSpec.oneForOne("inner").child(trap);
        Supervisor tree = start(root.child(inner));
        tree.ref(trap).send(Worker.CRASH);
        Strand zombie = trapped.get();
        tree.supervisor(inner).ref().kill();
        expect("-trap:boom +trap");
        gate.complete(true);
        await().until(() -> !zombie.isAlive());
        assertThat(ping(tree.ref(trap))).isEqualTo("trap");
        assertThat(events).isEmpty();
    }

    @Test
    void aNestedSupervisorWhoseWorkIsDoneDrainsItsChildren() throws Exception {
        SupervisorSpec job = SupervisorSpec.oneForOne("job")
                .restart(Restart.TRANSIENT)
                .autoShutdown(AutoShutdown.ANY_SIGNIFICANT)
                .child(worker("writer"))
                .child(worker("reader").restart(Restart.TRANSIENT).significant());
        Supervisor tree = start(SupervisorSpec.oneForOne("top").child(job));
        ActorRef<Object> writer = tree.ref(worker("writer"));
        order(writer, self -> {
            while (tree.ref(worker("reader")).trySend("still there?")) {
                Fiber.sleep(1);
            }
            Fiber.sleep(SHORT.toMillis() * 10); // the outcome is the same if the stop has not come by then
        });
        writer.send("last line");

        tree.ref(worker("reader")).send(Worker.EXIT);

        assertThat(endOf(writer)).isEqualTo("shutdown");
        assertThat(received).contains("last line");
    }
}
