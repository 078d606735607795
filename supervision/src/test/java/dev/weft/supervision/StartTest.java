package dev.weft.supervision;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.Strand;
import dev.weft.mailbox.MailboxConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StartTest extends TreeSuite {
    private final ChildSpec<Object> a = worker("a");
    private final SupervisorSpec root = SupervisorSpec.oneForOne("root");

    private ChildSpec<Object> withInit(String name, Worker.Order init) {
        return ChildSpec.of(name, () -> new Worker(this, name, MailboxConfig.unbounded()) {
            @Override
            protected void init() throws Exception {
                init.run(this);
                super.init();
            }
        });
    }

    @Test
    void childrenStartOnFibersOneAfterAnotherAndStopInReverse() throws Exception {
        Worker.Order slow = self -> {
            assertThat(Strand.current().isFiber()).isTrue();
            Strand.sleep(SHORT);
        };
        Supervisor tree = root.child(withInit("a", slow))
                .child(SupervisorSpec.oneForAll("inner")
                        .child(withInit("b", slow))
                        .child(worker("c")))
                .child(worker("d"))
                .start(system);
        assertThat(events).containsExactly("+a", "+b", "+c", "+d");
        events.clear();
        tree.ref(a).send(Worker.CRASH);
        expect("-a:boom +a");
        assertThat(tree.toString().lines()).contains("  \"a\", restarts: 1", "  \"inner\" (one for all)", "    \"b\"");
        tree.ref().stop();
        LocalActor.join(tree.ref());
        assertThat(events).containsExactly("-d:shutdown", "-c:shutdown", "-b:shutdown", "-a:shutdown");
        assertThat(system.isClosed()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void refsExistBeforeAnySupplierRunsAndHoldWhatIsSent(OverflowPolicy policy) throws Exception {
        ChildSpec<Object> later = worker("later", new MailboxConfig(1, policy));
        root.child(ChildSpec.wired("early", tree -> {
                    List.of(1, 2, 3).forEach(tree.ref(later)::send);
                    return new Worker(this, "early", MailboxConfig.unbounded());
                }))
                .child(later)
                .start(system);
        assertThat(take(received, 3)).containsExactly(1, 2, 3);
        assertThat(events).containsExactly("+early", "+later");
    }

    @Test
    void aFailedStartDeepDownUndoesTheTreeAndIsLoggedOnce() throws Exception {
        IOException cause = new IOException("no disk");
        AtomicReference<ActorRef<Object>> never = new AtomicReference<>();
        SupervisorSpec spec = root.child(ChildSpec.wired("a", tree -> {
                    never.set(tree.ref(worker("never")));
                    never.get().send("held");
                    return new Worker(this, "a", MailboxConfig.unbounded());
                }))
                .child(SupervisorSpec.oneForOne("inner").child(worker("b")).child(withInit("c", self -> {
                    throw cause;
                })))
                .child(worker("never"));
        assertThatThrownBy(() -> spec.start(system))
                .isInstanceOf(StartException.class)
                .hasMessageContaining("root/inner/c")
                .hasCause(cause);
        assertThat(events).containsExactly("+a", "+b", "-b:shutdown", "-a:shutdown");
        assertThat(lost()).containsExactly("held");
        assertThatThrownBy(() -> LocalActor.join(never.get())).hasMessageContaining("NoActor");
        assertThat(log.records(""))
                .filteredOn(record -> record.getThrown() != null)
                .hasSize(1);
        assertThat(ping(root.child(a).start(system).ref(a))).isEqualTo("a");
    }

    @Test
    void aSupplierThatThrowsOrGivesNullOrAUsedActorFailsTheStart() {
        Worker used = new Worker(this, "used", MailboxConfig.unbounded());
        system.spawn(used);
        Map<String, Supplier<Worker>> suppliers = Map.of(
                "no parts",
                        () -> {
                            throw new IllegalStateException("no parts");
                        },
                "returned null", () -> null,
                "already been spawned", () -> used);
        suppliers.forEach((words, supplier) -> assertThatThrownBy(
                        () -> root.child(ChildSpec.of("a", supplier)).start(system))
                .isInstanceOf(StartException.class)
                .cause()
                .hasMessageContaining(words));
        assertThat(ping(used.ref())).isEqualTo("used");
    }

    @Test
    void anInterruptedStartKillsTheTreeAndKeepsTheFlag() throws Exception {
        Thread starter = Thread.currentThread();
        SupervisorSpec spec = root.child(a).child(withInit("b", self -> {
            starter.interrupt();
            Fiber.await(gate);
        }));
        assertThatThrownBy(() -> spec.start(system)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        expect("+a -a:killed");
    }

    @Test
    void aChildRunsOnItsOwnSchedulerAndCannotRestartOnceThatIsClosed() throws Exception {
        Scheduler own = Scheduler.forkJoin("own");
        Supervisor tree = start(root.maxRestarts(3, LONG).child(a.scheduler(own)));
        order(tree.ref(a), self -> received.add(Thread.currentThread().getName()));
        assertThat(take(received, 1).get(0)).asString().startsWith("weft-own-");
        own.close();
        assertThat(endOf(tree.ref())).isEqualTo("shutdown");
        assertThatThrownBy(() -> ping(tree.ref(a))).isInstanceOf(AskException.class);
    }

    @Test
    void aRetryThatAKilledSupervisorLeftMeansNothingToItsSuccessor() throws Exception {
        SupervisorSpec inner = SupervisorSpec.oneForOne("inner").maxRestarts(9, LONG);
        AtomicInteger startsOfA = new AtomicInteger();
        AtomicInteger startsOfB = new AtomicInteger();
        ChildSpec<Object> failing = withInit("a", self -> {
            if (startsOfA.incrementAndGet() == 2) {
                Fiber.await(gate);
                throw new IOException("cannot start");
            }
        });
        ChildSpec<Object> killing = ChildSpec.wired("b", tree -> {
            if (startsOfB.incrementAndGet() == 2) {
                tree.supervisor(inner).ref().kill();
            }
            return new Worker(this, "b", MailboxConfig.unbounded());
        });
        Supervisor tree = start(root.child(inner.child(failing).child(killing)));
        tree.ref(failing).send(Worker.CRASH);
        await().until(() -> startsOfA.get() == 2);
        CompletableFuture<ExitReason> endOfB = watch(tree.ref(killing));
        tree.ref(killing).send(Worker.CRASH);
        endOfB.get(); // so the end of b stands before the retry of a
        gate.complete(true);
        expect("-a:boom -b:boom +a +b");
        tree.ref().stop();
        LocalActor.join(tree.ref());
        assertThat(events).containsExactly("-b:shutdown", "-a:shutdown");
    }

    @Test
    void specsThatExtendOneSpecDoNotSeeEachOthersNames() {
        SupervisorSpec base = root.child(a);
        SupervisorSpec first = base.child(worker("x"));
        SupervisorSpec second = base.child(worker("y")).child(worker("x"));
        assertThatThrownBy(() -> second.child(worker("a"))).hasMessageContaining("already has a child");
        first.child(worker("y")).start(system);
        assertThat(events).containsExactly("+a", "+x", "+y");
    }

    @Test
    void twoChildrenOfOneNameAreRefused() {
        SupervisorSpec spec = root.child(a);
        assertThatThrownBy(() -> spec.child(worker("a")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("already has a child named \"a\"");
        assertThatThrownBy(() -> spec.child(SupervisorSpec.oneForOne("a"))).hasMessageContaining("already has a child");
        spec.start(system);
        assertThat(events).containsExactly("+a");
    }

    @Test
    void anAmbiguousOrUnknownNameIsRefused() {
        Supervisor tree =
                start(root.child(a).child(SupervisorSpec.oneForOne("inner").child(a)));
        assertThatThrownBy(() -> tree.ref(a)).hasMessageContainingAll("ambiguous", "root/a", "root/inner/a");
        assertThatThrownBy(() -> tree.ref(worker("inner"))).hasMessageContaining("no child \"inner\"");
    }

    @Test
    void badTermsAreRefused() {
        assertThatThrownBy(() -> root.maxRestarts(-1, LONG)).hasMessageContaining("zero or more restarts");
        assertThatThrownBy(() -> root.maxRestarts(1, Duration.ZERO)).hasMessageContaining("positive period");
        assertThatThrownBy(() -> a.shutdown(SHORT.negated())).hasMessageContaining("not negative");
        assertThatThrownBy(() -> worker("")).hasMessageContaining("must not be empty");
    }

    @Test
    void aChildWithNoInitStartsAndRestartsInTheSameOrderOfEvents() throws Exception {
        ChildSpec<Object> plain = ChildSpec.<Object>of("plain", () -> new BasicActor<Object, Object>() {
                    @Override
                    protected Object doRun() throws InterruptedException {
                        events.add("run");
                        return receive();
                    }
                })
                .onEvent(event -> events.add(event.getClass().getSimpleName()));

        SupervisorSpec.oneForOne("top").child(plain).start(system).ref(plain).send("end");

        expect("Started run Ended Restarting Started run");
    }

    @Test
    void aClosedSystemRefusesATree() {
        system.close();
        assertThatThrownBy(() -> root.child(a).start(system))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
        assertThat(events).isEmpty();
    }
}
