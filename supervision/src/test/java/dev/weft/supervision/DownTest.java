package dev.weft.supervision;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What becomes of a backlog when a child is stopped for a restart, or for good. */
class DownTest extends TreeSuite {
    private final ChildSpec<Object> a = worker("a");
    private final ChildSpec<Object> b = worker("b");

    @Test
    void aStopForARestartOvertakesTheBacklog() throws Exception {
        Supervisor tree = start(SupervisorSpec.oneForAll("root").child(a).child(b));
        order(tree.ref(b), self -> {
            self.self().send("backlog");
            tree.ref(a).send(Worker.CRASH);
            self.receive(Character.class);
        });
        expect("-a:boom -b:shutdown +a +b");
        assertThat(take(received, 1)).containsExactly("backlog");
        order(tree.ref(b), new Worker.Order() {
            /** Always has a message waiting, which is this one. */
            @Override
            public void run(Worker self) {
                self.self().send(this);
            }
        });
        tree.ref(a).send(Worker.CRASH);
        expect("-a:boom -b:shutdown +a +b");
    }

    @Test
    void aFinalStopComesBehindTheBacklog() throws Exception {
        Supervisor tree = start(SupervisorSpec.oneForOne("root")
                .child(SupervisorSpec.oneForOne("inner").child(a).child(b)));
        hold(tree.ref(a), gate, self -> {});
        tree.ref(a).send(1);
        tree.ref(a).send(2);
        tree.ref().stop();
        expect("-b:shutdown");
        gate.complete(true);
        LocalActor.join(tree.ref());
        assertThat(received).containsExactly(1, 2);
    }

    @Test
    void aChildWithNoRestartPendingIsDownUntilItIsRevived() throws Exception {
        Supervisor tree = start(SupervisorSpec.oneForAll("root")
                .child(a.restart(Restart.TRANSIENT))
                .child(b));
        ActorRef<Object> ref = tree.ref(a);
        hold(ref, gate, self -> {});
        ref.send(Worker.EXIT);
        ref.send("backlog");
        gate.complete(true);
        assertThat(LocalActor.<String>get(ref)).isEqualTo("done");
        ref.send("late");
        assertThat(lost()).containsExactly("backlog", "late");
        assertThat(watch(ref).get()).isEqualTo(new ExitReason.NoActor());
        assertThatThrownBy(() -> ping(ref))
                .isInstanceOfSatisfying(
                        AskException.class,
                        down -> assertThat(down.reason()).isEqualTo(AskException.Reason.TARGET_DOWN));

        tree.ref(b).send(Worker.CRASH);
        expect("-a:normal -b:boom +a +b");
        assertThat(ping(ref)).isEqualTo("a");
        assertThat(received).isEmpty();
    }

    @Test
    void aRestartOfItsSupervisorRevivesATemporaryChild() throws Exception {
        SupervisorSpec inner = SupervisorSpec.oneForOne("inner").child(a.restart(Restart.TEMPORARY));
        Supervisor tree = start(SupervisorSpec.oneForOne("root").child(inner));
        tree.ref(a).send(Worker.CRASH);
        assertThat(endOf(tree.ref(a))).isEqualTo("boom");
        tree.supervisor(inner).ref().kill();
        expect("-a:boom +a");
        assertThat(ping(tree.ref(a))).isEqualTo("a");
    }

    @Test
    void aRestartThatIsCalledOffWakesAllThatWaitsOnIt() throws Exception {
        ChildSpec<Object> slow = slowToRestart("a", new MailboxConfig(1, OverflowPolicy.BLOCK));
        Supervisor tree = start(SupervisorSpec.oneForOne("root").child(slow));
        ActorRef<Object> ref = tree.ref(slow);
        ref.send(Worker.CRASH);
        expect("-a:boom ?a");
        CompletableFuture<Object> ask = ref.askAsync(reply -> reply, LONG);
        Fiber<?> sender = Fiber.start(system.scheduler(), "sender", () -> ref.send("blocked"));
        CompletableFuture<ExitReason> watch = watch(ref);
        tree.ref().kill();
        assertThat(endOf(ref)).isEqualTo("boom");
        assertThatThrownBy(ask::get).hasCauseInstanceOf(AskException.class).hasRootCauseMessage("boom");
        assertThat(watch.get()).isEqualTo(new ExitReason.NoActor());
        sender.join();
        assertThat(lost()).hasSize(2).contains("blocked");
    }
}
