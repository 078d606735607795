package dev.weft.ring;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.agent.Agent;
import dev.weft.agent.AgentInvoker;
import dev.weft.agent.AgentRunner;
import dev.weft.agent.AgentState;
import dev.weft.agent.CompositeAgent;
import dev.weft.agent.IdleStrategy;
import dev.weft.ring.RingClosedException.Reason;
import dev.weft.ring.RingConsumer.State;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What is special to consumers that are agents. The other tests cover the rest, under {@code Driver.AGENTS}. */
class RingAgentTest extends RingFixture {
    private final Recorder recorder = new Recorder();
    private final RingBuilder<Cell> builder = builder(4).asAgents();
    private final AtomicInteger wakeUps = new AtomicInteger();

    private AgentInvoker invoker(Agent agent) {
        return new AgentInvoker(agent, (culprit, error) -> driverErrors.add(error), wakeUps::incrementAndGet);
    }

    @ParameterizedTest
    @MethodSource("dev.weft.ring.RingStressTest#strategies")
    void aWholeGraphRunsOnOneThreadUnderEveryStrategy(Supplier<IdleStrategy> idle) throws Exception {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        EventHandler<Cell> notesThread = (cell, sequence) -> threads.add(Thread.currentThread());
        Stage left = builder.handle("left", notesThread);
        Stage right = builder.handle("right", notesThread);
        Stage pool = builder.pool("pool", List.of(notesThread, notesThread)).after(left, right);
        builder.handle("last", recorder).after(pool);
        Ring<Cell> ring = builder.start();
        AgentRunner runner = run(new CompositeAgent(ring.agents()), idle.get());

        publish(ring, 0, 40);
        eventually().until(() -> ring.backlog() == 0);
        drain(ring);

        assertThat(runner.awaitEnd(PATIENCE)).isTrue();
        assertThat(runner.state()).isEqualTo(AgentState.CLOSED);
        assertThat(recorder.values).isEqualTo(range(0, 40));
        assertThat(threads).hasSize(1);
    }

    @Test
    void anAgentWorksBetweenStagesThatAreFibers() throws Exception {
        RingBuilder<Cell> mixed = builder(2);
        Stage first = mixed.handle("fiber", new Recorder());
        Stage second = mixed.handle("agent", new Recorder()).after(first).asAgents();
        mixed.handle("last", recorder).after(second);
        Ring<Cell> ring = start(mixed);

        publish(ring, 0, 50);
        drain(ring);

        assertThat(recorder.values).isEqualTo(range(0, 50));
        assertThat(ring.agents()).map(Agent::roleName).containsExactly("test/agent");
        assertThatIllegalStateException().isThrownBy(only(first)::agent).withMessageContaining("asAgents()");
    }

    @Test
    void itsDriverIsWokenOnceForEventsAndAgainForAHalt() throws Exception {
        Stage stage = builder.handle("a", recorder);
        Ring<Cell> ring = builder.start();
        AgentInvoker invoker = invoker(only(stage).agent());
        assertThat(invoker.invoke()).isZero();

        publish(ring, 0, 3);
        assertThat(wakeUps).hasValue(1);
        assertThat(invoker.invoke()).isEqualTo(3);
        publish(ring, 3, 4);
        assertThat(wakeUps).as("a driver that had work comes back by itself").hasValue(1);
        ring.halt();
        assertThat(wakeUps).hasValue(2);

        assertThat(invoker.invoke()).isZero();
        assertThat(invoker.state()).isEqualTo(AgentState.CLOSED);
        assertThat(String.join(" ", recorder.calls)).isEqualTo("start [3 0 1 2 ] stop");
    }

    @Test
    void theStrandThatDrivesItNeverWaitsForIt() throws Exception {
        Stage stage = builder.handle("a", recorder);
        Ring<Cell> ring = builder.start();
        AgentInvoker invoker = invoker(only(stage).agent());
        invoker.invoke();
        publish(ring, 0, 4);

        assertThatIllegalStateException().isThrownBy(ring::claim).withMessageContaining("cannot wait for room");
        assertThat(ring.shutdown(Duration.ofHours(1))).isFalse();

        assertThat(invoker.invoke()).isEqualTo(4);
        assertThat(invoker.state()).isEqualTo(AgentState.CLOSED);
        drain(ring);
    }

    @Test
    void haltedBeforeItIsStartedItCleansUpOnce() throws Exception {
        Stage stage = builder.handle("a", recorder);
        Ring<Cell> ring = builder.start();
        publish(ring, 0, 1);
        ring.halt();

        invoker(only(stage).agent()).invoke();

        assertThat(recorder.calls).containsExactly("start", "stop");
        assertThat(only(stage).state()).isEqualTo(State.STOPPED);
    }

    @Test
    void aDriverMayEndAWorkerButEndingTheLastFailsTheRing() throws Exception {
        Stage pool = builder.pool("pool", List.of(new Recorder(), recorder));
        Ring<Cell> ring = builder.start();
        AgentInvoker first = invoker(ring.agents().get(0));
        AgentInvoker last = invoker(ring.agents().get(1));
        first.invoke();
        last.invoke();

        first.close();
        publish(ring, 0, 1);
        assertThat(last.invoke()).isOne();
        last.close();

        assertThatThrownBy(() -> publish(ring, 1, 2))
                .isInstanceOfSatisfying(
                        RingClosedException.class,
                        closed -> assertThat(closed.reason()).isEqualTo(Reason.FAILED))
                .cause()
                .hasMessageContainingAll("pool#1", "ended by its driver");
        assertThat(pool.consumers()).map(RingConsumer::state).containsExactly(State.STOPPED, State.FAILED);
        assertThat(recorder.calls).containsOnlyOnce("stop");
    }

    @Test
    void aDriverThatHasEndedIsNotWokenAgain() throws Exception {
        builder.pool("pool", List.of(new Recorder(), recorder));
        Ring<Cell> ring = builder.start();
        ExecutorService loop = Executors.newSingleThreadExecutor();
        AgentInvoker retired = new AgentInvoker(
                ring.agents().get(0), (culprit, error) -> driverErrors.add(error), () -> loop.execute(() -> {}));
        retired.invoke();
        retired.close();
        loop.shutdown();
        run(ring.agents().get(1), IdleStrategy.parking());

        publish(ring, 0, 3);
        drain(ring);

        assertThat(recorder.values).isEqualTo(range(0, 3));
    }

    @Test
    void itsFailureEndsItButNotTheAgentsBesideIt() throws Exception {
        Error fault = new AssertionError("planted");
        builder.onError((consumer, error, cell, sequence) -> {
            throw fault;
        });
        builder.handle("a", (cell, sequence) -> {
            throw fault;
        });
        Ring<Cell> ring = builder.start();
        AgentInvoker both = invoker(new CompositeAgent(ring.agents().get(0), () -> 7));
        publish(ring, 0, 1);

        both.invoke();

        assertThat(both.invoke()).isEqualTo(7);
        assertThat(driverErrors).containsExactly(fault);
        assertThatThrownBy(ring::claim).cause().isSameAs(fault);
    }

    @Test
    void aSecondDriverIsRefusedAndDisturbsNothing() throws Exception {
        Stage stage = builder.handle("a", recorder);
        Ring<Cell> ring = builder.start();
        AgentInvoker first = invoker(only(stage).agent());
        AgentInvoker second = invoker(only(stage).agent());
        first.invoke();

        second.invoke();

        assertThat(second.failure().orElseThrow()).hasMessageContaining("started before");
        publish(ring, 0, 1);
        first.invoke();
        assertThat(recorder.calls).containsExactly("start", "[1", "0", "]");
    }
}
