package dev.weft.supervision;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LocalActor;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ref owns the mailbox, and both outlive a restart: the worker's own, or that of an ancestor. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class RestartTest extends TreeSuite {
    @Parameter
    boolean escalates;

    private final CompletableFuture<Boolean> crash = new CompletableFuture<>();

    private ActorRef<Object> supervised(ChildSpec<Object> child) {
        SupervisorSpec inner = SupervisorSpec.oneForOne("inner")
                .maxRestarts(escalates ? 0 : 9, LONG)
                .child(child);
        SupervisorSpec middle =
                SupervisorSpec.oneForOne("middle").maxRestarts(0, LONG).child(inner);
        return start(SupervisorSpec.oneForOne("root").maxRestarts(9, LONG).child(middle))
                .ref(child);
    }

    private ActorRef<Object> withRestartPending() throws Exception {
        ActorRef<Object> ref = supervised(slowToRestart("a", MailboxConfig.unbounded()));
        ref.send(Worker.CRASH);
        expect("-a:boom ?a");
        return ref;
    }

    static Stream<MailboxConfig> everyKind() {
        return Stream.of(OverflowPolicy.values())
                .flatMap(policy -> Stream.of(new MailboxConfig(4, policy), MailboxConfig.ring(4, policy)));
    }

    @ParameterizedTest
    @MethodSource("everyKind")
    void unreceivedMessagesSurviveInOrderAndTheOneInHandIsReported(MailboxConfig mailbox) throws Exception {
        ActorRef<Object> ref = supervised(worker("a", mailbox));
        hold(
                ref,
                crash,
                self -> self.receive(message -> {
                    if (message.equals(2L)) {
                        throw new IllegalStateException("boom");
                    }
                    return null;
                }));
        ref.send(1);
        ref.send(2L);
        ref.send(3);
        crash.complete(true);
        assertThat(ping(ref)).isEqualTo("a");
        assertThat(received).containsExactly(1, 3);
        assertThat(deadLetters).isEmpty();
        assertThat(log.messages("crashed"))
                .singleElement()
                .asString()
                .contains("root/middle/inner/a", "java.lang.Long");
    }

    @Test
    void whilePendingSendsAndAsksQueueAndJoinKeepsWaiting() throws Exception {
        ActorRef<Object> ref = withRestartPending();
        ref.send(1);
        assertThat(ref.trySend(2)).isTrue();
        CompletableFuture<Object> ask = ref.askAsync(reply -> reply, LONG);
        assertThatThrownBy(() -> LocalActor.join(ref, 10, TimeUnit.MILLISECONDS))
                .isInstanceOf(TimeoutException.class);
        gate.complete(true);
        assertThat(ask.get()).isEqualTo("a");
        assertThat(received).containsExactly(1, 2);
    }

    @Test
    void aWatchOrLinkMadeWhilePendingAttachesToTheNextIncarnation() throws Exception {
        ActorRef<Object> ref = withRestartPending();
        CompletableFuture<ExitReason> watch = watch(ref);
        Worker linked = new Worker(this, "linked", MailboxConfig.unbounded());
        system.spawn(linked);
        linked.link(ref);
        gate.complete(true);
        ping(ref);
        ping(linked.ref());
        ref.kill();
        assertThat(watch.get()).isEqualTo(new ExitReason.Killed());
        assertThatThrownBy(linked::join).cause().hasMessageContaining("Killed");
    }

    @Test
    void aReceivedAskFailsAndASkippedOrQueuedOneIsAnswered() throws Exception {
        ActorRef<Object> ref = supervised(worker("a"));
        hold(ref, crash, self -> {
            self.receive();
            self.receive(Worker.Order.class).run(self);
        });
        CompletableFuture<Object> taken = ref.askAsync(reply -> reply, LONG);
        CompletableFuture<Object> skipped = ref.askAsync(reply -> reply, LONG);
        ref.send(Worker.CRASH);
        CompletableFuture<Object> queued = ref.askAsync(reply -> reply, LONG);
        crash.complete(true);
        assertThatThrownBy(taken::get).hasCauseInstanceOf(AskException.class).hasRootCauseMessage("boom");
        assertThat(List.of(skipped.get(), queued.get())).containsOnly("a");
    }

    @Test
    void watchesLinksNamesTimersAndSignalsEndWithTheirIncarnation() throws Exception {
        ActorRef<Object> ref = supervised(worker("a"));
        Worker early = new Worker(this, "early", MailboxConfig.unbounded());
        Worker late = new Worker(this, "late", MailboxConfig.unbounded());
        system.spawn(early).stop();
        early.join();
        system.spawn(late);
        CompletableFuture<ExitReason> watch = watch(ref);
        hold(ref, crash, self -> {
            self.register("name");
            self.watch(late.ref(), exit -> "notice");
            self.startTimer("once", "queued tick", Duration.ZERO);
            self.startRepeatingTimer("often", "tick", Duration.ofMillis(1));
            self.startTimer("fence", 'x', SHORT);
            self.receive(Character.class);
            self.link(early.ref());
            self.self().stop();
            Worker.CRASH.run(self);
        });
        crash.complete(true);
        assertThat(watch.get()).isInstanceOf(ExitReason.Failed.class);
        late.ref().stop();
        late.join();
        order(ref, self -> self.startTimer("fence", "fence", SHORT));
        assertThat(take(received, 1)).containsExactly("fence");
        assertThat(system.lookup("name")).isEmpty();
        assertThat(events).filteredOn(event -> event.startsWith("-a")).containsExactly("-a:boom");
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void theFirstIncarnationsMailboxConfigApplies() throws Exception {
        AtomicInteger size = new AtomicInteger();
        ActorRef<Object> ref = supervised(ChildSpec.of(
                "a", () -> new Worker(this, "a", new MailboxConfig(size.incrementAndGet(), OverflowPolicy.BLOCK))));
        ref.send(Worker.CRASH);
        hold(ref, gate, self -> {});
        assertThat(List.of(ref.trySend(1), ref.trySend(2))).containsExactly(true, false);
    }

    @Test
    void overflowFailsARestartedOwnerOnlyOnceItHasClearedItsBacklog() throws Exception {
        ActorRef<Object> ref = supervised(slowToRestart("a", new MailboxConfig(2, OverflowPolicy.THROW)));
        ref.send(Worker.CRASH);
        expect("-a:boom ?a");
        order(ref, self -> List.of(2, 3).forEach(self.self()::send));
        ref.send(1);
        gate.complete(true);
        assertThat(take(received, 2)).containsExactly(1, 2);
        expect("+a");
        assertThat(events).isEmpty();
        order(ref, self -> List.of(4, 5, 6).forEach(self.self()::send));
        expect("-a:boom +a");
        assertThat(take(received, 2)).containsExactly(4, 5);
        assertThat(lost()).containsExactly(3, 6);
    }

    @Test
    void aBlockedSenderWaitsThroughTheRestart() throws Exception {
        ActorRef<Object> ref = supervised(slowToRestart("a", new MailboxConfig(1, OverflowPolicy.BLOCK)));
        ref.send(Worker.CRASH);
        expect("-a:boom ?a");
        ref.send(1);
        Fiber<?> sender = Fiber.start(system.scheduler(), "sender", () -> ref.send(2));
        assertThatThrownBy(() -> sender.join(10, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        gate.complete(true);
        assertThat(take(received, 2)).containsExactly(1, 2);
    }

    @Test
    void aSuccessorTakesOverFromAnActorThatIsDeclaredDead() throws Exception {
        use(ActorSystem.builder("impatient").killGrace(SHORT));
        ActorRef<Object> ref = supervised(worker("a"));
        order(ref, self -> {
            self.self().send(1);
            self.self().kill();
            gate.join();
        });
        expect("+a");
        gate.complete(true);
        expect("-a:killed");
        ref.send(2);
        assertThat(take(received, 2)).containsExactly(1, 2);
    }
}
