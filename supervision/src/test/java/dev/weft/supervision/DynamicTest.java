package dev.weft.supervision;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class DynamicTest extends TreeSuite {
    private static DynamicSpec<String, Object> spec(Function<String, ChildSpec<Object>> childFor) {
        return DynamicSpec.of("carts", childFor).closeSystemOnGiveUp(false);
    }

    private Fiber<ActorRef<Object>> getLater(DynamicSupervisor<String, Object> carts, String key) {
        return Fiber.start(system.scheduler(), "caller", () -> carts.getOrStart(key));
    }

    @Test
    void callersThatRaceForAKeyShareOneChildAndASlowStartHoldsUpNoOtherKey() throws Exception {
        DynamicSupervisor<String, Object> carts =
                spec(key -> key.equals("slow") ? slowToStart(key) : worker(key)).start(system);
        List<Fiber<ActorRef<Object>>> callers = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            callers.add(getLater(carts, "slow"));
        }
        expect("?slow");

        assertThat(ping(carts.getOrStart("quick"))).isEqualTo("quick");
        assertThat(callers).allMatch(Fiber::isAlive);
        gate.complete(true);

        for (Fiber<ActorRef<Object>> caller : callers) {
            assertThat(carts.lookup("slow")).contains(caller.get());
        }
        assertThat(events).containsExactly("+quick", "+slow");
        assertThat(carts.keys()).containsExactly("slow", "quick");
    }

    @Test
    void theLimitRefusesANewKeyUntilOneIsRemoved() {
        DynamicSupervisor<String, Object> carts =
                spec(this::worker).maxChildren(1).start(system);
        ActorRef<Object> a = carts.getOrStart("a");

        assertThatThrownBy(() -> carts.getOrStart("b"))
                .isInstanceOfSatisfying(
                        ChildException.class,
                        refusal -> assertThat(refusal.reason()).isEqualTo(ChildException.Reason.LIMIT));
        assertThat(carts.getOrStart("a")).isSameAs(a);

        assertThat(carts.remove("a")).isTrue();
        assertThat(carts.remove("a")).isFalse();
        assertThat(ping(carts.getOrStart("b"))).isEqualTo("b");
    }

    @Test
    void aFailedStartLeavesTheKeyFreeAndUsesNoBudget() {
        AtomicInteger starts = new AtomicInteger();
        DynamicSupervisor<String, Object> carts = spec(key ->
                        starts.incrementAndGet() == 1 ? ChildSpec.of(key, () -> null) : worker(key))
                .maxRestarts(0, LONG)
                .start(system);

        assertThatThrownBy(() -> carts.getOrStart("a"))
                .isInstanceOf(StartException.class)
                .hasMessageContaining("carts/a");

        assertThat(carts.lookup("a")).isEmpty();
        assertThat(ping(carts.getOrStart("a"))).isEqualTo("a");
    }

    @Test
    void aCrashKeepsTheRefAndAnEndWithNoRestartFreesTheKey() throws Exception {
        DynamicSupervisor<String, Object> carts =
                spec(key -> worker(key).restart(Restart.TRANSIENT)).start(system);
        ActorRef<Object> first = carts.getOrStart("a");

        first.send(Worker.CRASH);
        assertThat(ping(first)).isEqualTo("a");
        assertThat(carts.getOrStart("a")).isSameAs(first);
        first.send(Worker.EXIT);

        assertThat(endOf(first)).isEqualTo("normal");
        assertThat(carts.keys()).isEmpty();
        assertThat(carts.getOrStart("a")).isNotSameAs(first);
        expect("+a -a:boom +a -a:normal +a");
    }

    @Test
    void aKeyIsNotStartedAgainUntilItsChildHasHandledItsBacklog() throws Exception {
        DynamicSupervisor<String, Object> carts = spec(this::worker).start(system);
        ActorRef<Object> old = carts.getOrStart("a");
        hold(old, gate, self -> {});
        old.send("backlog");
        Fiber<Boolean> removing = Fiber.start(system.scheduler(), "removing", () -> carts.remove("a"));
        await().until(() -> carts.keys().isEmpty());
        Fiber<ActorRef<Object>> next = getLater(carts, "a");

        gate.complete(true);

        assertThat(removing.get()).isTrue();
        assertThat(next.get()).isNotSameAs(old);
        assertThat(events).containsExactly("+a", "-a:shutdown", "+a");
        assertThat(received).containsExactly("backlog");
    }

    @Test
    void removalKillsAChildThatOutstaysItsTimeAndCallsOffABackoff() throws Exception {
        DynamicSupervisor<String, Object> carts =
                spec(key -> worker(key).shutdown(SHORT).backoff(LONG, LONG)).start(system);
        ActorRef<Object> hung = carts.getOrStart("hung");
        ActorRef<Object> crashed = carts.getOrStart("crashed");
        hang(hung);
        crashed.send(Worker.CRASH);
        crashed.send("held");
        expect("+hung +crashed -crashed:boom");

        assertThat(carts.remove("hung")).isTrue();
        assertThat(carts.remove("crashed")).isTrue();

        assertThat(endOf(hung)).isEqualTo("killed");
        assertThat(endOf(crashed)).isEqualTo("boom");
        assertThat(lost()).containsExactly("held");
    }

    @Test
    void eachChildThatIsBeingRemovedHasItsOwnTime() throws Exception {
        DynamicSupervisor<String, Object> carts =
                spec(key -> worker(key).shutdown(Duration.parse(key))).start(system);
        List<String> keys = List.of("PT5M", "PT0.06S", "PT0.03S");
        List<Fiber<Boolean>> removals = new ArrayList<>();
        for (String key : keys) {
            hold(carts.getOrStart(key), gate, self -> {});
        }
        events.clear();

        for (String key : keys) {
            removals.add(Fiber.start(system.scheduler(), "removing", () -> carts.remove(key)));
        }

        assertThat(take(events, 2)).containsExactlyInAnyOrder("-PT0.03S:killed", "-PT0.06S:killed");
        gate.complete(true);
        expect("-PT5M:shutdown");
        for (Fiber<Boolean> removal : removals) {
            assertThat(removal.get()).isTrue();
        }
    }

    @Test
    void aChildMayRemoveItself() throws Exception {
        DynamicSupervisor<String, Object> carts = spec(this::worker).start(system);
        ActorRef<Object> a = carts.getOrStart("a");

        order(a, self -> received.add(carts.remove("a")));

        assertThat(endOf(a)).isEqualTo("shutdown");
        assertThat(received).containsExactly(true);
    }

    @Test
    void childrenStopSideBySide() throws Exception {
        AtomicInteger left = new AtomicInteger(100);
        CompletableFuture<Boolean> allStopping = new CompletableFuture<>();
        DynamicSupervisor<String, Object> carts = spec(key -> ChildSpec.of(
                                key, () -> new Worker(this, key, MailboxConfig.unbounded()) {
                                    @Override
                                    protected void onStop(ExitReason reason) throws Exception {
                                        if (left.decrementAndGet() == 0) {
                                            allStopping.complete(true);
                                        }
                                        received.add(Fiber.await(allStopping));
                                    }
                                })
                        .shutdown(LONG))
                .start(system);
        for (int i = 0; i < 100; i++) {
            carts.getOrStart("c" + i);
        }

        carts.ref().stop();

        assertThat(endOf(carts.ref())).isEqualTo("shutdown");
        assertThat(received).hasSize(100);
    }

    @Test
    void oneThatGivesUpIsRestartedEmptyBehindTheSameHandle() throws Exception {
        DynamicSpec<String, Object> spec = spec(this::worker).maxRestarts(0, LONG);
        DynamicSupervisor<String, Object> carts =
                start(SupervisorSpec.oneForOne("top").child(spec)).supervisor(spec);
        ActorRef<Object> bystander = carts.getOrStart("b");

        carts.getOrStart("a").send(Worker.CRASH);

        assertThat(endOf(bystander)).isEqualTo("shutdown");
        assertThat(carts.keys()).isEmpty();
        assertThat(ping(carts.getOrStart("b"))).isEqualTo("b");
    }

    @Test
    void aKeyNeverHasTwoChildrenAndNoMessageVanishesUnderChurn() throws Exception {
        Map<String, Object> running = new ConcurrentHashMap<>();
        AtomicInteger handled = new AtomicInteger();
        DynamicSupervisor<String, Object> carts = spec(key -> ChildSpec.of(key, () -> new BasicActor<>() {
                    @Override
                    protected void init() {
                        assertThat(running.put(key, this)).isNull();
                    }

                    @Override
                    protected Object doRun() throws InterruptedException {
                        while (true) {
                            boolean crash = receive().equals("crash");
                            handled.incrementAndGet();
                            if (crash) {
                                throw new IllegalStateException("boom");
                            }
                        }
                    }

                    @Override
                    protected void onStop(ExitReason reason) {
                        running.remove(key);
                    }
                }))
                .maxRestarts(Integer.MAX_VALUE, SHORT)
                .start(system);
        List<Fiber<?>> callers = new ArrayList<>();
        for (int seed = 0; seed < 4; seed++) {
            Random random = new Random(seed);
            callers.add(Fiber.start(system.scheduler(), "caller", () -> {
                for (int i = 0; i < 2_000; i++) {
                    carts.getOrStart("k" + random.nextInt(3)).send(random.nextInt(10) == 0 ? "crash" : "work");
                    if (random.nextInt(5) == 0) {
                        carts.remove("k" + random.nextInt(3));
                    }
                }
            }));
        }
        for (Fiber<?> caller : callers) {
            caller.get();
        }

        system.close();

        assertThat(running).isEmpty();
        assertThat(handled.get() + lost().size()).isEqualTo(8_000);
    }

    @Test
    void aNullKeyOrSpecIsRefused() {
        DynamicSupervisor<String, Object> carts = spec(key -> null).start(system);

        assertThatThrownBy(() -> carts.getOrStart(null)).hasMessageContaining("key");
        assertThatThrownBy(() -> carts.getOrStart("a")).hasMessageContainingAll("carts", "null");
        assertThat(carts.keys()).isEmpty();
    }
}
