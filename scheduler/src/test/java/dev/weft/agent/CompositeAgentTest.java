package dev.weft.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Composites, driven step by step through an invoker. */
class CompositeAgentTest {
    private final List<String> hooks = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();
    private final Probe a = new Probe("a", hooks);
    private final Probe b = new Probe("b", hooks);
    private final Probe c = new Probe("c", hooks);

    private AgentInvoker invoker(Agent agent) {
        return new AgentInvoker(agent, (source, error) -> errors.add(source.roleName() + ": " + error.getMessage()));
    }

    @Test
    void membersStartInOrderAndCloseInReverseAndTheirWorkAddsUp() {
        a.work = () -> 2;
        b.work = () -> -1;
        c.work = () -> 3;
        CompositeAgent whole = new CompositeAgent(a, b, c);
        try (AgentInvoker invoker = invoker(whole)) {
            assertThat(invoker.invoke()).isEqualTo(5);
            a.work = () -> Integer.MAX_VALUE;
            assertThat(invoker.invoke()).isEqualTo(Integer.MAX_VALUE);
        }
        assertThat(hooks).containsExactly("start a", "start b", "start c", "close c", "close b", "close a");
        assertThat(whole.roleName()).isEqualTo("a+b+c");
    }

    @Test
    void oneThatThrowsStarvesNobody() {
        a.work = () -> {
            throw new IOException("broken");
        };
        try (AgentInvoker invoker = invoker(new CompositeAgent(a, b))) {
            for (int i = 0; i < 3; i++) {
                invoker.invoke();
            }
            assertThat(b.steps).hasValue(3);
            assertThat(errors).containsExactly("a: broken", "a: broken", "a: broken");
        }
    }

    @Test
    void aFailedStartFailsTheWholeAndClosesAll() {
        b.startError = new IOException("no port");
        AgentInvoker invoker = invoker(new CompositeAgent(a, b, c));
        invoker.invoke();
        assertThat(invoker.state()).isEqualTo(AgentState.FAILED);
        assertThat(hooks).containsExactly("start a", "start b", "start c", "close c", "close b", "close a");
        assertThat(errors).containsExactly("b: no port");
        assertThat(a.steps).hasValue(0);
    }

    @Test
    void itEndsWithItsLastMember() {
        AgentInvoker invoker = invoker(new CompositeAgent(a, new CompositeAgent(b)));
        invoker.invoke();
        b.control.end();
        invoker.invoke();
        assertThat(hooks).containsExactly("start a", "start b", "close b");
        assertThat(invoker.state()).isEqualTo(AgentState.RUNNING);
        a.control.end();
        invoker.invoke();
        assertThat(invoker.state()).isEqualTo(AgentState.CLOSED);
    }

    @Test
    void aSecondDriverIsRefusedAndLeavesTheFirstAlone() {
        CompositeAgent whole = new CompositeAgent(a);
        try (AgentInvoker first = invoker(whole)) {
            first.invoke();
            invoker(whole).invoke();
            assertThat(errors).singleElement().asString().contains("A composite runs once");
            assertThat(hooks).containsExactly("start a");
        }
        assertThat(hooks).containsExactly("start a", "close a");
    }

    @Test
    void membersComeAndGoWhileItRuns() {
        DynamicCompositeAgent whole = new DynamicCompositeAgent("whole");
        whole.add(a);
        try (AgentInvoker invoker = invoker(whole)) {
            invoker.invoke();
            AgentControl second = whole.add(b);
            assertThat(whole.remove(a)).isTrue();
            assertThat(whole.remove(a)).isFalse();
            invoker.invoke();
            second.end();
            invoker.invoke();
            assertThat(second.state()).isEqualTo(AgentState.CLOSED);
            assertThat(invoker.state()).isEqualTo(AgentState.RUNNING);
            whole.add(c);
            assertThatThrownBy(() -> whole.add(c)).hasMessageContaining("already");
        }
        assertThat(hooks).containsExactly("start a", "close a", "start b", "close b", "start c", "close c");
        assertThat(List.of(a.steps.get(), b.steps.get(), c.steps.get())).containsExactly(1, 1, 0);
        assertThatThrownBy(() -> whole.add(a)).hasMessage("agent \"a\" cannot join agent \"whole\", which has ended");
    }

    @Test
    void anInvokerClosedInItsOwnStepRunsTheHookAfterIt() {
        AgentInvoker invoker = invoker(a);
        a.work = () -> {
            assertThatThrownBy(invoker::invoke).hasMessageContaining("is being invoked already");
            invoker.close();
            hooks.add("step over");
            return 1;
        };
        assertThat(invoker.invoke()).isOne();
        invoker.close();
        assertThat(invoker.invoke()).isZero();
        assertThat(hooks).containsExactly("start a", "step over", "close a");
        assertThat(errors).isEmpty();
    }

    @Test
    void aMemberThatLeftAndCameBackIsClosedBeforeItsSecondStart() {
        DynamicCompositeAgent whole = new DynamicCompositeAgent("whole");
        try (AgentInvoker invoker = invoker(whole)) {
            whole.add(a);
            invoker.invoke();
            whole.remove(a);
            whole.add(a);
        }
        assertThat(hooks).containsExactly("start a", "close a", "start a", "close a");
    }

    @Test
    void anInterruptedStepFailsTheDriverAndTheCallerKeepsTheInterrupt() {
        InterruptedException interrupted = new InterruptedException();
        a.work = () -> {
            throw interrupted;
        };
        AgentInvoker invoker = invoker(new CompositeAgent(a, b));
        invoker.invoke();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(invoker.failure()).contains(interrupted);
        assertThat(invoker.errorCount()).isOne();
        assertThat(b.steps).hasValue(0);
        assertThat(hooks).containsExactly("start a", "start b", "close b", "close a");
    }

    @Test
    void itNeedsAMember() {
        assertThatThrownBy(CompositeAgent::new).isInstanceOf(IllegalArgumentException.class);
    }
}
