package dev.weft.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSnapshot;
import dev.weft.actor.DeadLetter.Reason;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.actor.Statistics;
import dev.weft.actor.Statistics.OfActors;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.io.TcpListener;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.DynamicSupervisor;
import dev.weft.supervision.SupervisorSpec;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticsTest extends OperationsSuite {
    private OfActors of(String name) {
        return system.statistics().named(name).orElseThrow();
    }

    @Test
    void accountsForEveryMessageToAFullMailbox() throws Exception {
        ActorRef<Object> actor = spawn("full", 3, OverflowPolicy.DROP);
        hold(actor);
        for (int i = 0; i < 10; i++) {
            actor.send(i);
        }

        assertThat(of("full"))
                .extracting(OfActors::alive, OfActors::messages, OfActors::queued, OfActors::longestQueue)
                .containsExactly(1L, 1L, 3L, 3);

        gate.complete(true);
        actor.stop();
        LocalActor.join(actor);
        actor.send("late");

        assertThat(List.of(of("full"), system.statistics().total())).allSatisfy(figures -> {
            assertThat(figures.alive()).isZero();
            assertThat(figures.messages()).isEqualTo(4);
            assertThat(figures.deadLetters())
                    .contains(
                            entry(Reason.MAILBOX_FULL, 7L),
                            entry(Reason.RECIPIENT_DOWN, 1L),
                            entry(Reason.DISPLACED, 0L));
        });
        assertThat(system.statistics().schedulers().get(0).messages()).isEqualTo(4);
    }

    @Test
    void countsASkippedMessageOnceAndOnlyWhenItIsReceived() {
        ActorRef<Object> actor = spawn("picky");
        act(actor, self -> {
            self.receive(Integer.class);
            self.receive(Integer.class);
            Fiber.await(gate);
        });
        List.of("skipped", 1, 2).forEach(actor::send);
        until(() -> of("picky"), figures -> figures.messages() == 3 && figures.queued() == 1);

        gate.complete(true);
        ping(actor);

        assertThat(of("picky").messages()).isEqualTo(5);
    }

    @Test
    void sumsAddedChildrenUnderAStarAndKeepsTheirTotals() {
        DynamicSupervisor<Integer, Object> accounts = DynamicSpec.<Integer, Object>of(
                        "accounts", key -> child("account-" + key))
                .start(system);
        crash(accounts.getOrStart(1), "boom");
        ping(accounts.getOrStart(1));
        ping(accounts.getOrStart(2));
        accounts.remove(1);

        assertThat(of("accounts/*"))
                .extracting(OfActors::alive, OfActors::messages, OfActors::crashes, OfActors::restarts)
                .containsExactly(1L, 3L, 1L, 1L);
    }

    @Test
    void knowsAnActorByItsRegisteredNameAndCountsItsPins() {
        ActorRef<Object> actor = spawn(null);
        act(actor, self -> self.register("known"));
        pin(actor);
        awaitState(actor, ActorSnapshot.State.PINNED);

        until(() -> of("known").pins(), pins -> pins == 1);
        assertThat(system.statistics().schedulers().get(0))
                .extracting(Statistics.OfScheduler::name, Statistics.OfScheduler::pinned, Statistics.OfScheduler::pins)
                .containsExactly("test", 1L, 1L);
    }

    @Test
    void whatAnActorReceivedBeforeItRegisteredIsNotCountedAgain() throws Exception {
        ActorRef<Object> actor = spawn(null);
        ping(actor);
        ping(actor);
        assertThat(system.statistics().total().messages()).isEqualTo(2);
        act(actor, self -> self.register("late"));
        ping(actor);
        assertThat(system.statistics().total().messages()).isEqualTo(4);
        assertThat(of("late").messages()).isEqualTo(1);

        actor.stop();
        LocalActor.join(actor);
        assertThat(system.statistics().total().messages()).isEqualTo(4);
        assertThat(of("late").messages()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anActorWhoseOnStopThrowsIsOneCrash(boolean crashedBefore) {
        ActorRef<Object> actor = system.spawn(new Puppet("sloppy") {
            @Override
            protected void onStop(ExitReason reason) {
                throw new IllegalStateException("in onStop");
            }
        });
        if (crashedBefore) {
            crash(actor, "boom");
        }
        actor.stop();

        until(() -> of("sloppy").alive(), alive -> alive == 0);
        assertThat(of("sloppy").crashes()).isEqualTo(1);
    }

    @Test
    void namesPastTheLimitCountInTheTotalAndLeaveRoomForTrees() {
        for (int i = 0; i < 1_500; i++) {
            ping(spawn("session-" + i));
        }
        assertThat(system.statistics().named()).hasSize(1_000);
        SupervisorSpec.oneForOne("late").start(system);

        assertThat(system.statistics().total().messages()).isEqualTo(1_500);
        assertThat(of("late").alive()).isEqualTo(1);
    }

    @Test
    void theTotalNeitherFallsNorOvershootsWhileActorsEnd() throws Exception {
        AtomicLong sent = new AtomicLong();
        Fiber<Boolean> churn = Fiber.start(system.scheduler(), "churn", () -> {
            for (int i = 0; i < 30_000; i++) {
                ActorRef<Object> actor = spawn("brief");
                sent.incrementAndGet();
                actor.send(i);
                actor.stop();
                LocalActor.join(actor);
            }
            return true;
        });

        for (long last = 0; churn.isAlive(); ) {
            long now = system.statistics().total().messages();
            assertThat(now).isBetween(last, sent.get());
            last = now;
        }

        churn.get();
        assertThat(of("brief").messages()).isEqualTo(30_000);
    }

    @Test
    void countsTheSocketsOfAnIoDispatcher() throws Exception {
        assertThat(system.statistics().io()).isEmpty();
        ActorRef<Object> actor = spawn("server");
        TcpListener listener = (TcpListener) ask(actor, self -> TcpListener.bind(system, 0));
        CompletableFuture<Boolean> accepted = new CompletableFuture<>();
        act(actor, self -> accepted.complete(listener.accept() != null));
        until(() -> awaitState(actor, ActorSnapshot.State.WAITING), seen -> seen.handling() != null);

        try (Socket client = new Socket(
                InetAddress.getLoopbackAddress(), listener.localAddress().getPort())) {
            accepted.get();

            assertThat(system.statistics().io().get(0).sockets()).isEqualTo(2);
            assertThat(system.statistics().io().get(0).events()).isPositive();
        }
    }

    @Test
    void aDeadLetterListenerThatThrowsIsReportedOnce() throws Exception {
        system.onDeadLetter(letter -> {
            throw new IllegalStateException("broken");
        });
        ActorRef<Object> gone = spawn("gone");
        gone.stop();
        LocalActor.join(gone);

        ask(spawn("sender"), self -> {
            gone.send(1);
            gone.send(2);
            return true;
        });

        assertThat(log.messages("listener")).hasSize(1);
        assertThat(of("gone").deadLetters()).containsEntry(Reason.RECIPIENT_DOWN, 2L);
    }
}
