package dev.weft.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSnapshot;
import dev.weft.actor.ActorSnapshot.State;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.Dump;
import dev.weft.agent.IdleStrategy;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.DynamicSupervisor;
import dev.weft.supervision.Restart;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DumpTest extends OperationsSuite {
    private final CompletableFuture<Integer> line = new CompletableFuture<>();

    private void outer() throws Exception {
        inner(1L, "saved");
    }

    private void inner(long number, String text) throws Exception {
        line.complete(new Throwable().getStackTrace()[0].getLineNumber() + 1);
        Fiber.await(gate);
        assertThat(text + number).isEqualTo("saved1");
    }

    @Test
    void showsASuspendedFibersStackWithItsRealLines() throws Exception {
        ActorRef<Object> actor = spawn("deep", 5, OverflowPolicy.DROP);
        act(actor, self -> outer());
        line.get();
        actor.send("queued");

        ActorSnapshot seen = awaitState(actor, State.WAITING);

        assertThat(seen.stack())
                .extracting(StackTraceElement::getMethodName)
                .startsWith("inner", "outer")
                .endsWith("doRun");
        assertThat(seen.stack().get(0).getLineNumber()).isEqualTo(line.get());
        assertThat(seen.waitsFor()).isEqualTo("a CompletionStage");
        assertThat(seen.handling()).isAssignableTo(Puppet.Act.class);
        assertThat(seen.mailboxDepth()).isEqualTo(1);
        assertThat(seen.mailbox().size()).isEqualTo(5);
        assertThat(system.dump().toString()).contains("mailbox 1 of 5 (DROP)", "(DumpTest.java:" + line.get() + ")");
    }

    @Test
    void showsTheStackOfAnActorOnAThread() throws Exception {
        ActorRef<Object> actor = system.spawnThread(new Puppet("threaded"));
        act(actor, self -> outer());
        line.get();

        List<StackTraceElement> stack = until(
                () -> awaitState(actor, State.WAITING).stack(),
                frames -> frames.get(0).getMethodName().equals("inner"));

        assertThat(stack.get(0).getLineNumber()).isEqualTo(line.get());
        assertThat(stack.get(stack.size() - 1).getMethodName()).isEqualTo("doRun");
    }

    @Test
    void showsWhereAnActorIsPinnedAndTheRemedy() {
        ActorRef<Object> actor = spawn("pinned");
        pin(actor);

        ActorSnapshot seen = until(() -> awaitState(actor, State.PINNED), found -> found.pin() != null);

        assertThat(seen.pin()).contains("OperationsSuite.java", "synchronized");
        assertThat(system.dump().toString()).contains("Holding a thread: \"pinned\" pinned");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void showsAStuckActorUntilItMovesOn(boolean onDispatcher) {
        SchedulerConfig config = SchedulerConfig.defaults().withStuckWarning(Duration.ofMillis(20));
        try (Scheduler scheduler = onDispatcher
                ? Scheduler.agentDispatcher("own", IdleStrategy.parking(), config)
                : Scheduler.forkJoin("own", config)) {
            ActorRef<Object> actor = system.spawn(new Puppet("stuck"), scheduler);
            stall(actor);

            assertThat(awaitState(actor, State.STUCK).stack().toString()).contains("CompletableFuture.get");
            assertThat(system.statistics().schedulers().get(1).stuck()).isEqualTo(1);

            gate.complete(true);
            awaitState(actor, State.WAITING);
            until(() -> system.statistics().schedulers().get(1).stuck(), stuck -> stuck == 0);
            assertThat(system.statistics().schedulers().get(1).stalls()).isPositive();
            until(() -> system.statistics().named("stuck").orElseThrow().stalls(), stalls -> stalls > 0);
        }
    }

    @Test
    void showsATreeInOrderWithChildrenThatRestartOrAreDown() {
        Supervisor tree = SupervisorSpec.restForOne("shop")
                .child(child("till").restart(Restart.TRANSIENT))
                .child(SupervisorSpec.oneForOne("store").child(child("shelf").backoff(LONG, LONG)))
                .start(system);
        ActorRef<Object> loner = spawn(null);
        ask(loner, self -> {
            self.register("lone");
            return true;
        });
        ActorRef<Object> shelf = tree.ref(child("shelf"));
        crash(shelf, "empty");
        shelf.send("held");
        tree.terminate("till");

        ActorSnapshot waiting = awaitState(shelf, State.RESTARTING);
        Dump dump = until(system::dump, each -> each.actors().get(3).lastFailure() != null);

        assertThat(waiting.mailboxDepth()).isEqualTo(1);
        assertThat(waiting.messages()).isEqualTo(1);
        assertThat(dump.actors().subList(0, 4))
                .extracting(ActorSnapshot::path)
                .containsExactly("shop", "shop/till", "shop/store", "shop/store/shelf");
        assertThat(dump.actors().get(1).state()).isEqualTo(State.DOWN);
        assertThat(dump.actors().get(1).supervisor()).isSameAs(tree.ref());
        assertThat(dump.actors().get(4).registered()).containsExactly("lone");
        assertThat(dump.toString())
                .contains(
                        "\n\"shop\" (rest for one supervisor)",
                        "\n    \"shop/store/shelf\" (dev.weft.operations.Puppet) RESTARTING, mailbox 1\n",
                        "last failure: java.lang.IllegalStateException \"empty\" at dev.weft.operations");
        assertThat(dump.toMermaid()).contains("a0 --> a1", "a0 --> a2", "a2 --> a3");
    }

    @Test
    void keepsTheLastFailureAndCountsAcrossRestarts() {
        ActorRef<Object> till = SupervisorSpec.oneForOne("shop")
                .maxRestarts(5, LONG)
                .child(child("till"))
                .start(system)
                .ref(child("till"));
        crash(till, "first");
        crash(till, "second");
        ping(till);

        ActorSnapshot seen = awaitState(till, State.WAITING);

        assertThat(seen.restarts()).isEqualTo(2);
        assertThat(seen.messages()).isEqualTo(3);
        assertThat(seen.lastFailure()).hasMessage("second");
    }

    @Test
    void groupsLikeActorsAndLetsTheTroubledOneStandOut() {
        DynamicSupervisor<Integer, Object> accounts = DynamicSpec.<Integer, Object>of(
                        "accounts", key -> child("account-" + key))
                .start(system);
        for (int i = 0; i < 3_000; i++) {
            accounts.getOrStart(i);
            spawn(null);
        }
        hold(accounts.getOrStart(1234));
        accounts.getOrStart(1234).send("waiting");

        Dump dump =
                until(system::dump, each -> each.actors().stream().allMatch(actor -> actor.state() == State.WAITING));

        assertThat(dump.actors()).hasSize(6_001).doesNotHaveDuplicates();
        assertThat(dump.toString())
                .contains("2,999 like \"accounts/account-0\"", "3,000 like \"Puppet#", "  \"accounts/account-1234\"")
                .contains("Fullest mailboxes: \"accounts/account-1234\" 1")
                .matches(text -> text.lines().count() < 30, "is short");
        assertThat(dump.toMermaid().lines()).hasSizeLessThan(12);
        assertThat(dump.filter(actor -> actor.mailboxDepth() > 0).toString())
                .contains("\n\"accounts/account-1234\"")
                .doesNotContain("like");
    }

    @Test
    void findsEveryLastingActorOnceWhileOthersComeAndGo() throws Exception {
        List<ActorRef<Object>> passing = new ArrayList<>();
        Set<ActorRef<?>> lasting = new HashSet<>();
        for (int i = 0; i < 2_000; i++) {
            lasting.add(spawn("lasting"));
            for (int j = 0; j < 10; j++) {
                passing.add(spawn("passing"));
            }
        }
        Collections.shuffle(passing, new Random(1));
        Fiber<Boolean> reaper = Fiber.start(system.scheduler(), "reaper", () -> {
            for (int i = 0; i < passing.size(); i++) {
                passing.get(i).stop();
                Fiber.sleep(i % 100 == 0 ? 1 : 0);
            }
            return true;
        });

        do {
            List<ActorRef<?>> found = system.dump().actors().stream()
                    .filter(actor -> actor.path().equals("lasting"))
                    .<ActorRef<?>>map(ActorSnapshot::ref)
                    .toList();
            assertThat(found).hasSameSizeAs(lasting);
            assertThat(Set.copyOf(found).equals(lasting)).isTrue();
        } while (reaper.isAlive());
        reaper.get();
    }

    @Test
    void hostileNamesStayText() {
        use(ActorSystem.builder(HOSTILE));
        ActorRef<Object> actor = SupervisorSpec.oneForOne(HOSTILE)
                .child(child(HOSTILE))
                .start(system)
                .ref(child(HOSTILE));
        crash(actor, HOSTILE);
        ping(actor);
        Dump dump = system.dump();

        assertThat(dump.toString().lines())
                .filteredOn(line -> line.startsWith("System"))
                .hasSize(1);
        assertThat(dump.toString()).doesNotContain("\r", "\u2028").contains("a\\\"b\\u000aSystem");
        assertThat(dump.toMermaid().lines().skip(1))
                .allMatch(line -> line.matches(
                        " {4}(a\\d\\[\"([\\w .,=/()\\[\\]-]|#\\d+;|<br>)*\"]|a0 --> a1|classDef trouble .*)"));
    }

    /** Mermaid takes any line that holds those words for a statement, even between quotes, and loses the node. */
    @Test
    void aNameIsNoDirectionInADiagram() {
        ping(spawn("in the direction  TB"));

        assertThat(system.dump().toMermaid()).contains("in the direction").doesNotContainPattern("direction\\s");
    }

    @Test
    void survivesAFailureWhoseMessageThrows() {
        ActorRef<Object> actor =
                SupervisorSpec.oneForOne("top").child(child("a")).start(system).ref(child("a"));
        act(actor, self -> {
            throw new IllegalStateException() {
                @Override
                public synchronized String getMessage() {
                    throw new UnsupportedOperationException();
                }
            };
        });
        ping(actor);

        assertThat(system.dump().toString()).contains("last failure: dev.weft.operations.DumpTest$");
    }

    @Test
    void neitherTheLogNorTheDumpShowsWhatAMessageHolds() {
        record Login(String password) implements Puppet.Act {
            @Override
            public void run(Puppet self) {
                throw new IllegalStateException("refused");
            }
        }
        java.util.logging.Logger weft = java.util.logging.Logger.getLogger("dev.weft");
        weft.setLevel(java.util.logging.Level.ALL);
        try {
            ActorRef<Object> crashing = SupervisorSpec.oneForOne("top")
                    .child(child("a"))
                    .start(system)
                    .ref(child("a"));
            crashing.send(new Login("hunter2"));
            ping(crashing);
            ActorRef<Object> full = spawn("full", 1, OverflowPolicy.DROP);
            hold(full);
            full.send(new Login("hunter2"));
            full.send(new Login("hunter2"));

            assertThat(log.messages("Login")).hasSize(2);
            assertThat(log.messages("hunter2")).isEmpty();
            assertThat(system.dump() + system.dump().toMermaid()).doesNotContain("hunter2");
        } finally {
            weft.setLevel(null);
        }
    }
}
