package dev.weft.supervision;

import static dev.weft.supervision.Health.Status.GAVE_UP;
import static dev.weft.supervision.Health.Status.RESTARTING;
import static dev.weft.supervision.Health.Status.STOPPED;
import static dev.weft.supervision.Health.Status.UP;
import static dev.weft.supervision.SupervisorSpec.oneForAll;
import static dev.weft.supervision.SupervisorSpec.oneForOne;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.behavior.Pool;
import dev.weft.behavior.Routing;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class HealthTest extends TreeSuite {
    private static Health health(Health.Status status, String... restarting) {
        return new Health(status, List.of(restarting));
    }

    private static void awaitHealth(Supervisor tree, Health expected) {
        await().pollInterval(SHORT)
                .untilAsserted(() -> assertThat(tree.health()).isEqualTo(expected));
    }

    @Test
    void itAnswersWhileTheSupervisorIsStuckInARestart() throws Exception {
        ChildSpec<Object> slow = slowToRestart("a", MailboxConfig.unbounded());
        Supervisor tree = start(oneForOne("root").child(oneForOne("inner").child(slow)));
        assertThat(tree.health()).isEqualTo(health(UP));

        order(tree.ref(slow), Worker.CRASH);
        expect("-a:boom ?a");
        assertThat(tree.health()).isEqualTo(health(RESTARTING, "root/inner/a"));

        gate.complete(true);
        ping(tree.ref(slow));
        assertThat(tree.health()).isEqualTo(health(UP));
    }

    @Test
    void siblingsThatWaitForABackoffAreNamedUntilItIsCalledOff() {
        ChildSpec<Object> a = worker("a").backoff(LONG, LONG);
        Supervisor tree = start(oneForAll("root").child(a).child(worker("b").restart(Restart.TRANSIENT)));

        order(tree.ref(a), Worker.CRASH);
        awaitHealth(tree, health(RESTARTING, "root/a", "root/b"));

        tree.terminate("a");
        assertThat(tree.health()).isEqualTo(health(UP));
    }

    @Test
    void aChildThatIsDoneDoesNotCountEvenBeforeItsSupervisorKnows() throws Exception {
        ChildSpec<Object> job = worker("job").restart(Restart.TRANSIENT);
        Supervisor tree = start(oneForOne("root").child(job));
        CompletableFuture<?> added = CompletableFuture.runAsync(() -> tree.add(slowToStart("new")));
        expect("?new");

        CompletableFuture<?> ended = watch(tree.ref(job));
        tree.ref(job).send(Worker.EXIT);
        ended.get();
        assertThat(tree.health()).isEqualTo(health(UP));

        gate.complete(true);
        added.get();
    }

    @Test
    void aChildThatHasNeverStartedCountsIfItRetriesForEver() {
        ChildSpec<Object> broken = ChildSpec.<Object>of("a", () -> {
                    throw new IllegalStateException("boom");
                })
                .backoff(LONG, LONG)
                .retryForever();
        Supervisor tree = start(oneForOne("root").child(broken));
        tree.add(broken.named("b"));

        assertThat(tree.health()).isEqualTo(health(RESTARTING, "root/a", "root/b"));
    }

    @Test
    void aRootIsNotUpWhileItStarts() {
        AtomicReference<Health> seen = new AtomicReference<>();
        start(oneForOne("root").child(ChildSpec.wired("a", tree -> {
            seen.set(tree.health());
            return new Worker(this, "a", MailboxConfig.unbounded());
        })));

        assertThat(seen).hasValue(health(RESTARTING, "root"));
    }

    @Test
    void aRootHasStoppedFromWhenItBeginsToDrain() throws Exception {
        ChildSpec<Object> a = worker("a");
        Supervisor tree = start(oneForOne("root").child(a));
        hold(tree.ref(a), gate, self -> {});

        tree.ref().stop();
        awaitHealth(tree, health(STOPPED));

        gate.complete(true);
        endOf(tree.ref());
        assertThat(tree.health()).isEqualTo(health(STOPPED));
    }

    @Test
    void aRootThatGaveUpSaysSoAfterItsSystemHasClosed() {
        ChildSpec<Object> a = worker("a");
        Supervisor tree = start(oneForOne("root").maxRestarts(0, LONG).child(a));

        order(tree.ref(a), Worker.CRASH);
        await().pollInterval(SHORT).until(system::isClosed);

        assertThat(tree.health()).isEqualTo(health(GAVE_UP));
    }

    @Test
    void aSupervisorThatGaveUpIsRestartingIfItsParentWillRestartIt() throws Exception {
        ChildSpec<Object> a = worker("a");
        ChildSpec<Object> busy = worker("busy");
        SupervisorSpec inner = oneForOne("inner")
                .maxRestarts(0, LONG)
                .backoff(LONG, LONG)
                .child(a)
                .child(busy);
        Supervisor tree = start(oneForOne("root").child(inner));
        hold(tree.ref(busy), gate, self -> {});

        order(tree.ref(a), Worker.CRASH);
        awaitHealth(tree, health(RESTARTING, "root/inner"));
        assertThat(tree.supervisor(inner).health()).isEqualTo(health(RESTARTING, "root/inner"));
    }

    @Test
    void aPoolsWorkersCount() {
        ChildSpec<Object> worker = worker("w").backoff(LONG, LONG);
        ChildSpec<Object> pool = ChildSpec.of("pool", () -> new Pool<>(worker, 1, Routing.roundRobin()));
        Supervisor tree = start(oneForOne("root").child(pool));
        assertThat(tree.health()).isEqualTo(health(UP));

        order(tree.ref(pool), Worker.CRASH);
        awaitHealth(tree, health(RESTARTING, "root/pool/workers/w-1"));
    }

    @Test
    void onlySoManyDynamicChildrenAreNamed() throws Exception {
        DynamicSupervisor<Integer, Object> many = DynamicSpec.<Integer, Object>of(
                        "many", key -> worker("w" + key).backoff(LONG, LONG))
                .maxRestarts(Integer.MAX_VALUE, Duration.ofSeconds(1))
                .start(system);
        for (int key = 0; key < 25; key++) {
            ActorRef<Object> child = many.getOrStart(key);
            CompletableFuture<?> ended = watch(child);
            order(child, Worker.CRASH);
            ended.get();
        }

        assertThat(many.health().status()).isEqualTo(RESTARTING);
        assertThat(many.health().restarting()).hasSize(20).allMatch(path -> path.startsWith("many/w"));
    }
}
