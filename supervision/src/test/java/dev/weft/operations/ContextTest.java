package dev.weft.operations;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.ContextPropagator;
import dev.weft.behavior.Pool;
import dev.weft.behavior.Routing;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContextTest extends OperationsSuite {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    private final BlockingQueue<String> seen = new LinkedBlockingQueue<>();

    @BeforeEach
    void propagate() {
        use(ActorSystem.builder("test").propagate("tenant", ContextPropagator.of(TENANT)));
    }

    @AfterEach
    void clear() {
        TENANT.remove();
    }

    private void note() {
        seen.add(String.valueOf(TENANT.get()));
    }

    private Puppet.Act noting() {
        return self -> note();
    }

    private void expect(String... tenants) throws InterruptedException {
        assertThat(take(seen, tenants.length)).containsExactly(tenants);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyKindOfSendCarriesItsValueAndTheNextMessageDoesNot(boolean onThread) throws Exception {
        Puppet puppet = new Puppet("a", MailboxConfig.ring(16, OverflowPolicy.BLOCK));
        ActorRef<Object> actor = onThread ? system.spawnThread(puppet) : system.spawn(puppet);
        TENANT.set("send");
        actor.send(noting());
        TENANT.set("trySend");
        assertThat(actor.trySend(noting())).isTrue();
        TENANT.set("post");
        actor.post(noting());
        TENANT.set("ask");
        assertThat(ask(actor, self -> TENANT.get())).isEqualTo("ask");
        TENANT.remove();
        act(actor, self -> {
            note();
            TENANT.set("left behind");
        });
        actor.send(noting());

        expect("send", "trySend", "post", "null", "null");
    }

    @Test
    void aValueFollowsItsFiberAcrossWaitsAndStaysOnNoCarrier() throws Exception {
        List<CompletableFuture<Object>> answers = new ArrayList<>();
        ActorRef<Object> second = spawn("second");
        for (int i = 0; i < 100; i++) {
            String tenant = "tenant-" + i;
            TENANT.set(tenant);
            answers.add(spawn("first")
                    .askAsync(
                            reply -> (Puppet.Act) self -> {
                                boolean kept = true;
                                for (int wait = 0; wait < 10; wait++) {
                                    Fiber.sleep(1);
                                    kept &= tenant.equals(ask(second, other -> TENANT.get()));
                                    kept &= tenant.equals(TENANT.get());
                                }
                                reply.send(kept && tenant.equals(Fiber.blocking(TENANT::get)));
                            },
                            LONG));
        }

        for (CompletableFuture<Object> answer : answers) {
            assertThat(Fiber.start(system.scheduler(), "plain", () -> TENANT.get() + "" + Fiber.blocking(TENANT::get))
                            .get())
                    .isEqualTo("nullnull");
            assertThat(answer.get()).isEqualTo(true);
        }
    }

    @Test
    void plainFibersKeepTheirOwnValuesToo() throws Exception {
        ActorRef<Object> actor = spawn("a");
        List<Fiber<Boolean>> fibers = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            String tenant = i % 2 == 0 ? null : "tenant-" + i;
            fibers.add(Fiber.start(system.scheduler(), "plain", () -> {
                if (tenant != null) {
                    TENANT.set(tenant);
                }
                Fiber.sleep(5);
                return Objects.equals(tenant, ask(actor, self -> TENANT.get()));
            }));
        }

        for (Fiber<Boolean> fiber : fibers) {
            assertThat(fiber.get()).isTrue();
        }
    }

    @Test
    void anActorGoesBackToWhatItSetBeforeItsFirstReceive() throws Exception {
        ActorRef<Object> actor = system.spawn(new Puppet("own") {
            @Override
            protected void init() throws InterruptedException {
                TENANT.set("own");
                Fiber.sleep(1);
            }
        });
        TENANT.set("sent");
        act(actor, self -> {
            note();
            self.receive(Duration.ofMillis(1));
            note();
        });

        expect("sent", "own");
    }

    @Test
    void aSkippedMessageKeepsItsValueAcrossARestart() throws Exception {
        ActorRef<Object> actor =
                SupervisorSpec.oneForOne("top").child(child("a")).start(system).ref(child("a"));
        act(actor, self -> {
            self.receive(Integer.class);
            note();
            throw new IllegalStateException("boom");
        });
        TENANT.set("skipped");
        actor.send(noting());
        TENANT.set("selected");
        actor.send(1);

        expect("selected", "skipped");
    }

    @Test
    void aSendThatMeetsAFullMailboxCapturesOnce() throws Exception {
        ThreadLocal<int[]> captures = ThreadLocal.withInitial(() -> new int[1]);
        use(ActorSystem.builder("counted").propagate("count", new ContextPropagator<String>() {
            @Override
            public String capture() {
                captures.get()[0]++;
                return "value";
            }

            @Override
            public void restore(String value) {}
        }));
        ActorRef<Object> full = spawn("full", 1, OverflowPolicy.DROP);
        hold(full);
        full.send("fills it");

        Fiber<Integer> sender = Fiber.start(system.scheduler(), "sender", () -> {
            int before = captures.get()[0];
            full.send("refused"); // a new fiber does not yield here, so it stays on its thread
            return captures.get()[0] - before;
        });

        assertThat(sender.get()).isEqualTo(1);
    }

    @Test
    void aPoolPassesTheValueOn() throws Exception {
        ActorRef<Object> pool = system.spawn(new Pool<>(child("worker"), 2, Routing.roundRobin()));
        TENANT.set("pooled");
        pool.send(noting());

        expect("pooled");
        assertThat(ask(pool, self -> TENANT.get())).isEqualTo("pooled");
    }

    @Test
    void theStagesOfAnAsyncAskSeeTheAskersValue() throws Exception {
        ActorRef<Object> actor = spawn("a");
        hold(actor);
        TENANT.set("asker");
        CompletableFuture<Void> stage =
                actor.<Object>askAsync(reply -> reply, LONG).thenRun(this::note);
        TENANT.remove();
        gate.complete(true);

        expect("asker");
        stage.get();
    }

    @Test
    void aDeadLetterIsTheBareMessage() throws Exception {
        BlockingQueue<Object> lost = new LinkedBlockingQueue<>();
        system.onDeadLetter(letter -> lost.add(letter.message()));
        ActorRef<Object> actor = spawn("full", 1, OverflowPolicy.DISPLACE);
        hold(actor);
        TENANT.set("any");
        actor.send("old");
        actor.send("new");

        assertThat(lost).containsExactly("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"capture", "restore", "initial", "merge"})
    void aPropagatorThatThrowsIsReportedOnceAndHarmsNobody(String where) {
        ContextPropagator<String> broken = new ContextPropagator<>() {
            private String pass(String method) {
                if (method.equals(where)) {
                    throw new StackOverflowError(method);
                }
                return "value";
            }

            @Override
            public String capture() {
                return pass("capture");
            }

            @Override
            public void restore(String value) {
                pass("restore");
            }

            @Override
            public String initial(String actorPath) {
                return pass("initial");
            }

            @Override
            public String merge(String own, String sent) {
                return pass("merge");
            }
        };
        use(ActorSystem.builder("test")
                .propagate("bro\nken", broken)
                .propagate("tenant", ContextPropagator.of(TENANT)));
        TENANT.set("sound");

        for (int i = 0; i < 3; i++) {
            assertThat(ask(spawn("a"), self -> {
                        Fiber.sleep(1);
                        return TENANT.get();
                    }))
                    .isEqualTo("sound");
        }

        assertThat(log.messages("propagator")).singleElement().asString().contains("\"bro\\u000aken\"");
    }

    @Test
    void refusesTwoPropagatorsOfOneName() {
        ActorSystem.Builder builder = ActorSystem.builder("test").propagate("x", ContextPropagator.of(TENANT));

        assertThatThrownBy(() -> builder.propagate("x", ContextPropagator.of(TENANT)))
                .hasMessage("there is already a propagator named \"x\"");
    }
}
