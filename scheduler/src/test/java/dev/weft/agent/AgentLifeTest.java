package dev.weft.agent;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.LogCapture;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds under every driver. */
class AgentLifeTest {
    enum Driver {
        RUNNER,
        INVOKER,
        COMPOSITE,
        DYNAMIC
    }

    @RegisterExtension
    final LogCapture log = new LogCapture();

    private final Probe probe = new Probe("p");
    private final List<Throwable> errors = new CopyOnWriteArrayList<>();
    private final List<AgentControl> drivers = new ArrayList<>();
    private volatile AgentErrorHandler handler = (agent, error) -> {
        assertThat(agent).isSameAs(probe);
        errors.add(error);
    };

    @AfterEach
    void endDrivers() throws InterruptedException {
        for (AgentControl driver : drivers) {
            driver.end();
            assertThat(driver.awaitEnd(Duration.ofSeconds(30))).isTrue();
        }
    }

    private AgentControl drive(Driver driver) {
        AgentControl control = switch (driver) {
            case RUNNER -> run(probe);
            case INVOKER -> invoke();
            case COMPOSITE -> run(new CompositeAgent(probe));
            case DYNAMIC -> {
                DynamicCompositeAgent whole = new DynamicCompositeAgent("whole");
                AgentControl runner = run(whole);
                whole.add(probe);
                yield runner;
            }
        };
        drivers.add(control);
        eventually().until(() -> probe.control != null);
        return control;
    }

    private AgentRunner run(Agent agent) {
        return AgentRunner.builder(agent, IdleStrategy.parking())
                .onError((source, error) -> handler.onError(source, error))
                .start();
    }

    private AgentInvoker invoke() {
        IdleStrategy.Wakeable idle = IdleStrategy.parking();
        AgentInvoker invoker = new AgentInvoker(probe, (source, error) -> handler.onError(source, error), idle::wake);
        new Thread(() -> {
                    while (invoker.state() != AgentState.CLOSED && invoker.state() != AgentState.FAILED) {
                        idle.idle(invoker.invoke());
                    }
                })
                .start();
        return invoker;
    }

    private void assertEnds(AgentState state) throws InterruptedException {
        assertThat(probe.control.awaitEnd(Duration.ofSeconds(30))).isTrue();
        assertThat(probe.control.state()).isEqualTo(state);
        assertThat(probe.hooks).containsExactly("start p", "close p");
    }

    @ParameterizedTest
    @EnumSource
    void aStartHookThatThrowsIsReportedOnceAndNoWorkIsDone(Driver driver) throws Exception {
        probe.startError = new IOException("no disk");
        AgentControl outer = drive(driver);
        assertEnds(AgentState.FAILED);
        assertThat(probe.steps).hasValue(0);
        assertThat(probe.control.failure()).contains(probe.startError);
        if (driver != Driver.DYNAMIC) {
            eventually().until(() -> outer.state() == AgentState.FAILED);
        }
        assertThat(errors).containsExactly(probe.startError);
        assertThat(outer.errorCount()).isOne();
    }

    @ParameterizedTest
    @EnumSource
    void anAgentEndsItself(Driver driver) throws Exception {
        probe.work = () -> {
            if (probe.steps.get() == 3) {
                probe.control.end();
            }
            return 1;
        };
        drive(driver);
        assertEnds(AgentState.CLOSED);
        assertThat(probe.steps).hasValue(3);
        assertThat(errors).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void theFirstFailureFromOutsideReachesTheHandler(Driver driver) throws Exception {
        drive(driver);
        Exception first = new IOException("first");
        probe.control.fail(first);
        probe.control.fail(new IOException("second"));
        assertEnds(AgentState.FAILED);
        assertThat(errors).containsExactly(first);
    }

    @ParameterizedTest
    @EnumSource
    void aCloseHookThatThrowsIsAFailure(Driver driver) throws Exception {
        probe.closeError = new IOException("not flushed");
        drive(driver);
        probe.control.end();
        assertEnds(AgentState.FAILED);
        assertThat(errors).containsExactly(probe.closeError);
    }

    @ParameterizedTest
    @EnumSource
    void workBehindARunOfErrorsIsDoneWithoutAWakeUp(Driver driver) {
        probe.work = () -> {
            if (probe.steps.get() <= 5) {
                throw new StackOverflowError();
            }
            return 0;
        };
        AgentControl outer = drive(driver);
        eventually().until(() -> probe.steps.get() > 5);
        assertThat(errors).hasSize(5);
        assertThat(outer.errorCount()).isEqualTo(5);
        assertThat(probe.control.state()).isEqualTo(AgentState.RUNNING);
    }

    @ParameterizedTest
    @EnumSource
    void aHandlerThatThrowsIsLoggedAndFailsTheDriver(Driver driver) throws Exception {
        Exception error = new IOException("first");
        Exception worse = new IllegalStateException("second");
        handler = (agent, thrown) -> {
            throw worse;
        };
        probe.work = () -> {
            throw error;
        };
        AgentControl outer = drive(driver);
        assertThat(outer.awaitEnd(Duration.ofSeconds(30))).isTrue();
        assertThat(outer.state()).isEqualTo(AgentState.FAILED);
        assertThat(outer.failure()).contains(worse);
        assertThat(probe.hooks).containsExactly("start p", "close p");
        assertThat(log.records("its error handler threw"))
                .singleElement()
                .satisfies(
                        record -> assertThat(record.getThrown()).isSameAs(worse).hasSuppressedException(error));
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("ThreadPriorityCheck")
    void noWakeUpIsLost(Driver driver) {
        AtomicInteger brought = new AtomicInteger();
        AtomicInteger seen = new AtomicInteger();
        probe.work = () -> {
            seen.set(brought.get());
            return 0;
        };
        drive(driver);
        for (int round = 1; round <= 1_000; round++) {
            brought.set(round);
            probe.control.wake();
            while (seen.get() != round) {
                assertThat(Thread.interrupted()).as("timed out").isFalse();
                Thread.yield();
            }
        }
    }
}
