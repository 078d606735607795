package dev.weft.supervision;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.behavior.Pool;
import dev.weft.behavior.Routing;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildException.Reason;
import dev.weft.supervision.ChildInfo.State;
import java.time.Duration;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the OTP traces cannot show of run-time requests: refs, messages, refusals and callers inside the tree. */
class ManagementTest extends TreeSuite {
    private static void assertRefused(ThrowingCallable request, Reason reason, String name) {
        assertThatThrownBy(request)
                .hasMessageContaining(name)
                .isInstanceOfSatisfying(
                        ChildException.class,
                        refusal -> assertThat(refusal.reason()).isEqualTo(reason));
    }

    @Test
    void aTerminatedChildHandlesItsBacklogAndComesBackBehindItsRef() throws Exception {
        Supervisor tree = start(SupervisorSpec.oneForOne("top"));
        ActorRef<Object> a = tree.add(worker("a"));
        a.send("before");

        tree.terminate("a");
        a.send("between");
        tree.restart("a");
        a.send("after");

        assertThat(take(received, 2)).containsExactly("before", "after");
        assertThat(lost()).containsExactly("between");
        assertThat(tree.children()).containsExactly(new ChildInfo("a", a, State.RUNNING, 1));
    }

    @Test
    void aRefusalNamesTheChildAndChangesNothing() {
        Supervisor tree =
                start(SupervisorSpec.oneForOne("top").child(worker("up")).child(worker("down")));
        tree.terminate("down");

        assertRefused(() -> tree.add(worker("up")), Reason.RUNNING, "top/up");
        assertRefused(() -> tree.add(worker("down")), Reason.STOPPED, "top/down");
        assertRefused(() -> tree.restart("up"), Reason.RUNNING, "top/up");
        assertRefused(() -> tree.delete("up"), Reason.RUNNING, "top/up");
        assertRefused(() -> tree.terminate("other"), Reason.NOT_FOUND, "other");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> tree.add(worker("c").restart(Restart.TRANSIENT).significant()))
                .withMessageContainingAll("\"c\"", "automatic shutdown");

        assertThat(events).containsExactly("-down:shutdown");
        assertThat(tree.children())
                .extracting(ChildInfo::name, ChildInfo::state)
                .containsExactly(tuple("up", State.RUNNING), tuple("down", State.STOPPED));
    }

    @Test
    void aChildThatCannotStartIsNotAddedAndUsesNoBudget() {
        Supervisor tree = start(SupervisorSpec.oneForOne("top").maxRestarts(0, LONG));

        assertThatThrownBy(() -> tree.add(ChildSpec.of("a", () -> null)))
                .isInstanceOf(StartException.class)
                .hasMessageContaining("top/a");

        assertThat(tree.children()).isEmpty();
        assertThat(ping(tree.add(worker("a")))).isEqualTo("a");
    }

    @Test
    void addedChildrenEndWithTheLifeOfTheirSupervisor() throws Exception {
        SupervisorSpec middle = SupervisorSpec.oneForOne("middle").child(worker("planned"));
        Supervisor inner = start(SupervisorSpec.oneForOne("top").child(middle)).supervisor(middle);
        Supervisor added = inner.add(SupervisorSpec.oneForOne("added").child(worker("leaf")));
        ActorRef<Object> leaf = added.ref(worker("leaf"));

        inner.ref().stop();

        expect("+leaf -leaf:shutdown -planned:shutdown +planned");
        assertThat(endOf(leaf)).isEqualTo("shutdown");
        assertThat(inner.children()).extracting(ChildInfo::name).containsExactly("planned");
        assertThatIllegalArgumentException().isThrownBy(() -> inner.ref(worker("leaf")));
    }

    @Test
    void aRunningChildMayManageItsSiblingsButNotWaitForItsOwnEnd() throws Exception {
        Supervisor tree = start(SupervisorSpec.oneForOne("top").child(worker("a")));

        order(tree.ref(worker("a")), self -> {
            tree.add(worker("b"));
            tree.terminate("b");
            received.add(catchThrowable(() -> tree.terminate("a")));
        });

        expect("+b -b:shutdown");
        assertThat((Throwable) take(received, 1).get(0))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("cannot wait for its end");
    }

    @Test
    void aRequestThatTheSupervisorCouldNeverAnswerIsRefused() {
        ChildSpec<Object> eager =
                ChildSpec.wired("eager", tree -> new Worker(this, "eager", MailboxConfig.unbounded()) {
                    @Override
                    protected void init() {
                        tree.children();
                    }
                });

        assertThatThrownBy(() -> start(SupervisorSpec.oneForOne("top").child(eager)))
                .isInstanceOf(StartException.class)
                .rootCause()
                .hasMessageContaining("waits for this very call");
    }

    @Test
    void aRequestFailsIfTheSupervisorDiesMeanwhileOrIsDown() throws Exception {
        Supervisor tree = start(SupervisorSpec.oneForOne("top"));
        Fiber<?> adding = Fiber.start(system.scheduler(), "adding", () -> tree.add(slowToStart("slow")));
        expect("?slow");

        tree.ref().kill();

        assertThatThrownBy(adding::get).cause().isInstanceOf(AskException.class);
        endOf(tree.ref());
        assertThatThrownBy(tree::children).isInstanceOf(AskException.class);
    }

    @Test
    void anImpossibleSpecIsRefusedByName() {
        SupervisorSpec top = SupervisorSpec.oneForOne("top").autoShutdown(AutoShutdown.ANY_SIGNIFICANT);
        ChildSpec<Object> odd = worker("odd");

        assertThat(Stream.<ThrowingCallable>of(
                        () -> SupervisorSpec.oneForOne("odd").maxRestarts(-1, LONG),
                        () -> odd.backoff(LONG, SHORT),
                        () -> odd.backoff(Duration.ZERO, SHORT),
                        () -> odd.jitter(Double.NaN),
                        () -> odd.resetBackoffAfter(SHORT.negated()),
                        () -> top.child(odd.significant()),
                        () -> top.child(odd.retryForever()),
                        () -> top.child(odd.backoff(SHORT, LONG).retryForever().restart(Restart.TEMPORARY)),
                        () -> DynamicSpec.of("odd", key -> odd).maxChildren(0)))
                .allSatisfy(build ->
                        assertThatIllegalArgumentException().isThrownBy(build).withMessageContaining("\"odd\""));
    }

    @Test
    void aRequestIsRefusedAlsoFromAKeyedChildThatTheStartWaitsFor() {
        DynamicSpec<String, Object> later = DynamicSpec.of("later", this::worker);
        ChildSpec<Object> eager =
                ChildSpec.wired("eager", tree -> new Worker(this, "eager", MailboxConfig.unbounded()) {
                    @Override
                    protected void init() {
                        tree.supervisor(later).getOrStart("a");
                    }
                });
        ChildSpec<Object> pool = ChildSpec.of("pool", () -> new Pool<>(eager, 1, Routing.roundRobin()));

        assertThatThrownBy(
                        () -> start(SupervisorSpec.oneForOne("top").child(pool).child(later)))
                .isInstanceOf(StartException.class)
                .rootCause()
                .hasMessageContaining("waits for this very call");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRequestIsRefusedAlsoFromASupplierThatTheStartWaitsFor(boolean keyed) {
        SupervisorSpec later = SupervisorSpec.oneForOne("later");
        ChildSpec<Object> eager = ChildSpec.wired("eager", tree -> {
            tree.supervisor(later).children();
            return new Worker(this, "eager", MailboxConfig.unbounded());
        });
        DynamicSpec<String, Object> dynamic = DynamicSpec.of("dynamic", key -> eager);
        SupervisorSpec ordered = SupervisorSpec.oneForOne("ordered");
        ChildSpec<Object> client =
                ChildSpec.wired("client", tree -> new Worker(this, "client", MailboxConfig.unbounded()) {
                    @Override
                    protected void init() {
                        if (keyed) {
                            tree.supervisor(dynamic).getOrStart("a");
                        } else {
                            tree.supervisor(ordered).add(eager);
                        }
                    }
                });

        assertThatThrownBy(() -> start(SupervisorSpec.oneForOne("top")
                        .child(dynamic)
                        .child(ordered)
                        .child(client)
                        .child(later)))
                .isInstanceOf(StartException.class)
                .rootCause()
                .hasMessageContaining("waits for this very call");
    }

    @Test
    void theOutlineLeavesOutADeletedChildUntilItsSupervisorIsRestarted() throws Exception {
        SupervisorSpec middle = SupervisorSpec.oneForOne("middle").child(worker("gone"));
        Supervisor inner = start(SupervisorSpec.oneForOne("top").child(middle)).supervisor(middle);
        inner.terminate("gone");
        assertThat(inner.toString()).contains("gone");

        inner.delete("gone");
        assertThat(inner.toString()).doesNotContain("gone");

        inner.ref().stop();
        expect("-gone:shutdown +gone");
        assertThat(inner.toString()).contains("gone");
    }

    @Test
    void aPoolTakesNoNameFromItsTree() {
        DynamicSpec<String, Object> workers = DynamicSpec.of("workers", this::worker);
        Supervisor tree = start(SupervisorSpec.oneForOne("top")
                .child(ChildSpec.of("pool", () -> new Pool<>(worker("hand"), 1, Routing.roundRobin())))
                .child(workers));

        assertThat(ping(tree.supervisor(workers).getOrStart("a"))).isEqualTo("a");
    }

    @Test
    void aChildMayMakeARequestAsSoonAsItsInitHasReturned() throws Exception {
        ChildSpec<Object> prompt =
                ChildSpec.wired("prompt", tree -> new Worker(this, "prompt", MailboxConfig.unbounded()) {
                    @Override
                    protected Object doRun() {
                        return tree.children();
                    }
                });

        Supervisor tree = start(SupervisorSpec.oneForOne("top"));

        for (int i = 0; i < 500; i++) {
            assertThat(endOf(tree.add(prompt.restart(Restart.TEMPORARY)))).isEqualTo("normal");
        }
    }
}
