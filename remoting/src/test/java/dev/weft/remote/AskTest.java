package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.AskException.Reason;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AskTest extends RemoteSuite {
    record OnlyOnA() {}

    record OnlyOnB() {}

    private Site a;
    private Site b;
    private Probe server;
    private ActorRef<Object> far;

    @BeforeEach
    void connect() throws Exception {
        a = site(builder -> builder.messages(OnlyOnA.class));
        b = site(builder -> builder.messages(OnlyOnB.class));
        server = b.probe();
        far = a.refTo(b, server.ref());
    }

    @Test
    void aFiberAsksWithoutPinningAndMayGetNull() throws Exception {
        Fiber<Object> asker =
                Fiber.start(a.system.scheduler(), "asker", () -> echo(far, "tea") + " " + echo(far, null));
        assertThat(asker.get()).isEqualTo("tea null");
        assertThat(a.system.scheduler().pinCount()).isZero();
    }

    @Test
    void aFailureCarriesItsCause() throws Exception {
        CompletableFuture<Object> ask = question(far);
        server.next(Question.class).reply().fail(new IOException("no tea"));

        assertThat(failureOf(ask).reason()).isEqualTo(Reason.FAILED);
        assertThat(failureOf(ask).getCause()).hasToString("remote java.io.IOException: no tea");
    }

    @Test
    void itFailsWhenItsReceiverDiesAndAfterwards() throws Exception {
        CompletableFuture<Object> ask = question(far);
        far.send("crash");

        assertThat(failureOf(ask).reason()).isEqualTo(Reason.TARGET_DIED);
        assertThat(failureOf(ask).getCause()).hasMessage("told to");
        assertThat(failureOf(question(far)).reason()).isEqualTo(Reason.TARGET_DOWN);
    }

    @Test
    void itFailsWhenItsRequestIsDropped() throws Exception {
        Probe full = b.probe(new MailboxConfig(1, OverflowPolicy.DROP));
        full.hold();
        full.ref().send("filling");
        assertThat(failureOf(question(a.refTo(b, full.ref()))).reason()).isEqualTo(Reason.MAILBOX_FULL);
    }

    @Test
    void itFailsWithItsNodeAndTheReplyIsThenLate() throws Exception {
        CompletableFuture<Object> ask = question(far);
        Question question = server.next(Question.class);
        b.node.close();

        assertThat(failureOf(ask).reason()).isEqualTo(Reason.NODE_DOWN);
        assertThat(failureOf(ask).getCause()).hasMessageContaining("the node has closed");
        question.reply().send("late");
        assertThat(b.deadLetters(DeadLetter.Reason.LATE_REPLY)).hasSize(1);
        assertThat(failureOf(question(far)).reason()).isEqualTo(Reason.NODE_DOWN);
    }

    @Test
    void theReplierLearnsOfATimeout() throws Exception {
        AskException timeout =
                catchThrowableOfType(AskException.class, () -> far.ask(Question::new, Duration.ofMillis(20)));
        assertThat(timeout.reason()).isEqualTo(Reason.TIMEOUT);
        until(server.next(Question.class).reply()::isExpired);
    }

    @Test
    void anOversizedReplyFailsIt() throws Exception {
        CompletableFuture<Object> ask = question(far);
        server.next(Question.class).reply().send(new byte[300_000]);

        assertThat(failureOf(ask).getCause()).hasMessageContainingAll("byte[]", "300004 bytes", "262144");
        assertThat(b.deadLetters(DeadLetter.Reason.UNSENDABLE)).hasSize(1);
    }

    @Test
    void aRequestOrAReplyThatCannotBeReadFailsIt() throws Exception {
        AskException refused = catchThrowableOfType(AskException.class, () -> echo(far, new OnlyOnA()));
        assertThat(refused.reason()).isEqualTo(Reason.REFUSED);
        assertThat(refused.getCause()).hasMessageContainingAll("OnlyOnA", "not registered", "Echo.value");

        CompletableFuture<Object> ask = question(far);
        server.next(Question.class).reply().send(new OnlyOnB());
        assertThat(failureOf(ask).getCause()).hasMessageContainingAll("OnlyOnB", "not registered");
    }

    @Test
    void aSlotGoesOnToAThirdNodeAndFailsWithIt() throws Exception {
        Site c = site();
        Probe third = c.probe();
        ActorRef<Object> onward = b.refTo(c, third.ref());

        CompletableFuture<Object> answered = question(far);
        onward.send(server.next());
        third.next(Question.class).reply().send("from afar");
        assertThat(answered.get()).isEqualTo("from afar");

        CompletableFuture<Object> lost = question(far);
        onward.send(server.next());
        third.next();
        c.node.close();
        assertThat(failureOf(lost).reason()).isEqualTo(Reason.NODE_DOWN);
    }

    @Test
    void aLocalAskCanBeAnsweredRemotely() throws Exception {
        Probe front = a.probe();
        CompletableFuture<Object> ask = question(front.ref());
        far.send(front.next());
        server.next(Question.class).reply().send(42);
        assertThat(ask.get()).isEqualTo(42);
    }

    @Test
    void aLargeMessageThatIsQueuedCostsNoReply() throws Exception {
        Proxy stalled = proxy();
        Site asker = siteBehind(stalled, builder -> builder.maxMessageBytes(16 << 20));
        Site home = site(builder -> builder.maxMessageBytes(16 << 20).maxQueuedBytes(1 << 20));
        ActorRef<Object> sink = home.refTo(asker, asker.probe().ref());
        ActorRef<Object> second = home.refTo(asker, asker.probe().ref());
        Probe server = home.probe();
        CompletableFuture<Object> ask = question(asker.refTo(home, server.ref()));
        Question question = server.next(Question.class);
        stalled.stall(true);
        sink.send(new byte[15 << 20]);
        second.send(new byte[2 << 20]);

        question.reply().send("small");

        stalled.stall(false);
        assertThat(ask.get()).isEqualTo("small");
    }

    @Test
    void aCrashWithALongBacklogOfAsksKeepsTheConnection() throws Exception {
        Site asker = site();
        Site home = site();
        Probe server = home.probe();
        ActorRef<Object> target = asker.refTo(home, server.ref());
        RuntimeException crash = new RuntimeException();
        crash.setStackTrace(Collections.nCopies(64, new StackTraceElement("c".repeat(200), "m".repeat(200), "f", 1))
                .toArray(StackTraceElement[]::new));
        Runnable release = server.hold();
        server.ref().send((Probe.Callback) () -> {
            throw crash;
        });
        List<CompletableFuture<Object>> asks = new ArrayList<>();
        for (int i = 0; i < 5_000; i++) {
            asks.add(question(target));
        }
        ActorRef<Object> bystander = asker.refTo(home, home.probe().ref());

        release.run();

        assertThat(asks.stream().map(ask -> failureOf(ask).reason())).containsOnly(AskException.Reason.TARGET_DOWN);
        assertThat(echo(bystander, 1)).isEqualTo(1);
    }

    @Test
    void aSlotOfTheUsersThatThrowsKeepsTheConnection() throws Exception {
        Site asker = site();
        Site home = site();
        ActorRef<Object> target = asker.refTo(home, home.probe().ref());
        target.send(new Echo(1, new ReplyTo<>() {
            @Override
            public void send(Object reply) {
                throw new ClassCastException("mine");
            }

            @Override
            public void fail(Throwable cause) {}

            @Override
            public boolean isExpired() {
                return false;
            }
        }));
        assertThat(echo(target, 2)).isEqualTo(2);
        assertThat(log.messages(" threw")).hasSize(1);
    }
}
