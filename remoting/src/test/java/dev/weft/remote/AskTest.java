package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.AskException.Reason;
import dev.weft.actor.DeadLetter;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.io.IOException;
import java.time.Duration;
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
        a = site(builder -> builder.messages(OnlyOnA.class).failureTimeout(Duration.ofSeconds(3)));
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
}
