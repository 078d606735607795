package dev.weft.supervision;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.agent.Agent;
import dev.weft.agent.AgentControl;
import dev.weft.agent.CompositeAgent;
import dev.weft.agent.IdleStrategy;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SupervisedAgentTest extends TreeSuite {
    private final Queue<Callable<?>> chores = new ConcurrentLinkedQueue<>();
    private final IOException boom = new IOException("boom");
    private volatile AgentControl control;

    private class Chores implements Agent {
        @Override
        public void onStart(AgentControl given) throws Exception {
            control = given;
            events.add("start");
        }

        @Override
        public int doWork() throws Exception {
            Callable<?> chore = chores.poll();
            if (chore == null) {
                return 0;
            }
            chore.call();
            return 1;
        }

        @Override
        public void onClose() {
            events.add(Thread.currentThread().isInterrupted() ? "interrupted close" : "close");
        }
    }

    private void give(Callable<?> chore) {
        chores.add(chore);
        control.wake();
    }

    private static ChildSpec<Void> child(Supplier<Agent> agents) {
        return ChildSpec.of("agent", () -> new SupervisedAgent(agents.get(), IdleStrategy.parking()));
    }

    private Supervisor start(ChildSpec<Void> child) {
        return SupervisorSpec.oneForOne("root").child(child).start(system);
    }

    @Test
    void itIsRestartedAfterItsCloseHookAndTheCrashIsLoggedOnce() throws Exception {
        start(child(Chores::new));
        assertThat(events).containsExactly("start");
        give(() -> {
            throw boom;
        });
        assertThat(take(events, 3)).containsExactly("start", "close", "start");
        system.close();
        assertThat(events).containsExactly("close");
        assertThat(log.records(""))
                .filteredOn(record -> record.getThrown() == boom)
                .hasSize(1);
    }

    @Test
    void aStartHookThatThrowsFailsTheTreesStart() {
        Supplier<Agent> broken = () -> new Chores() {
            @Override
            public void onStart(AgentControl given) throws IOException {
                throw boom;
            }
        };
        assertThatThrownBy(() -> start(child(broken)))
                .isInstanceOf(StartException.class)
                .hasRootCause(boom);
        assertThat(events).containsExactly("close");
        assertThatThrownBy(() -> start(child(() -> new CompositeAgent(new Chores(), broken.get()))))
                .hasRootCause(boom);
    }

    @Test
    void oneThatEndsItselfEndsNormally() throws Exception {
        SupervisedAgent actor = new SupervisedAgent(new Chores(), IdleStrategy.backoff(), Thread::new);
        system.spawn(actor);
        assertThat(take(events, 1)).containsExactly("start");
        control.end();
        actor.join();
        assertThat(events).containsExactly("close");
    }

    @Test
    void aStepThatOverstaysTheShutdownIsInterruptedAndStillClosed() throws Exception {
        Supervisor root = start(child(Chores::new).shutdown(SHORT));
        give(() -> {
            events.add("stuck");
            return gate.get();
        });
        assertThat(take(events, 2)).containsExactly("start", "stuck");
        root.terminate("agent");
        assertThat(events).containsExactly("close");
    }

    @Test
    void aKillSparesTheCloseHook() throws Exception {
        for (int round = 0; round < 100; round++) {
            SupervisedAgent actor = new SupervisedAgent(new Chores(), IdleStrategy.yielding());
            system.spawn(actor);
            assertThat(take(events, 1)).containsExactly("start");
            actor.ref().kill();
            assertThatThrownBy(actor::join).hasMessageContaining("Killed");
            assertThat(take(events, 1)).containsExactly("close");
        }
    }

    @Test
    void itPostsToAFullMailboxWithoutWaiting() throws Exception {
        ChildSpec<Object> sink = slowToRestart("sink", new MailboxConfig(2, OverflowPolicy.BLOCK));
        Supervisor root = SupervisorSpec.oneForOne("root")
                .child(sink)
                .child(child(Chores::new))
                .start(system);
        ActorRef<Object> ref = root.ref(sink);
        ref.kill();
        while (!events.take().equals("?sink")) {
            assertThat(received).isEmpty();
        }
        give(() -> {
            IntStream.range(0, 100).forEach(ref::post);
            return gate.complete(true);
        });
        assertThat(take(received, 100))
                .isEqualTo(IntStream.range(0, 100).boxed().toList());
    }
}
