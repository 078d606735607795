package dev.weft.mailbox.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.Owner.Loss;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holding, attaching, detaching, closing and reopening. */
class LifeContractTest extends MailboxFixture {
    @ParameterizedTest
    @MethodSource("all")
    void whatIsSentBeforeTheFirstConsumerIsHeldInOrder(MailboxConfig config) throws Exception {
        mailbox = new Mailbox(ledger);
        Mark mark = new Mark();
        for (int i = 0; i < 10; i++) {
            assertThat(Overflow.send(mailbox, i, 0, Task.NEVER)).isTrue();
        }
        mailbox.signal(mark);
        Overflow.post(mailbox, "posted");
        assertThat(Overflow.trySend(mailbox, "tried")).isTrue();

        assertThat(mailbox.attach(absentConsumer(), config)).isTrue();

        assertThat(drain()).isEqualTo(numbers(0, 10, mark, "posted", "tried"));
        assertThat(ledger.lost()).isEmpty();
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("all")
    void aSuccessorInheritsAllButWhatWasInHandAndTheFirstConfigurationStays(MailboxConfig config) {
        int room = openFull(config);
        Candidate inHand = mailbox.examineAfter(null);
        Candidate skipped = mailbox.examineAfter(inHand);
        if (skipped != null) {
            mailbox.skip(skipped, skipped.item());
        }

        mailbox.detach();
        mailbox.skip(inHand, "too late");
        mailbox.consume(inHand);
        assertThat(mailbox.offer(room)).isEqualTo(Offer.ACCEPTED);

        assertThat(mailbox.attach(absentConsumer(), new MailboxConfig(3, OverflowPolicy.DROP)))
                .isTrue();
        assertThat(mailbox.config()).isSameAs(config);
        assertThat(drain()).isEqualTo(numbers(1, room + 1));
        assertThat(ledger.lost()).isEmpty();
        assertEmptyWithExactRoom();
    }

    @Test
    void aSuccessorDoesNotInheritAnOverflow() {
        openFull(new MailboxConfig(1, OverflowPolicy.THROW));
        Overflow.post(mailbox, "extra");
        drain();
        mailbox.detach();

        assertThat(mailbox.attach(absentConsumer(), mailbox.config())).isFalse();

        assertThat(takeOverflow()).isFalse();
    }

    @ParameterizedTest
    @MethodSource("all")
    void closeDiscardsEveryMessageOnceAndRefusesMoreUntilReopened(MailboxConfig config) throws Exception {
        int room = openFull(config);
        mailbox.signal(new Mark());
        Candidate skipped = mailbox.examineAfter(null);
        mailbox.skip(skipped, skipped.item());

        mailbox.close();
        mailbox.close();

        assertThat(Overflow.trySend(mailbox, "tried")).isFalse();
        assertThat(Overflow.send(mailbox, "sent", 0, Task.NEVER)).isTrue();
        Overflow.post(mailbox, "posted");
        mailbox.signal(new Mark());
        assertThat(ledger.lost(Loss.CLOSED)).isEqualTo(numbers(0, room, "sent", "posted"));

        mailbox.reopen();
        assertThat(mailbox.attach(absentConsumer(), config)).isFalse();
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void closeFreesEveryWaitingSender(MailboxConfig config) throws Exception {
        int room = openFull(config.withBackoffTime(Duration.ofHours(1)));
        Overflow.post(mailbox, room);
        List<Fiber<Boolean>> senders = new ArrayList<>();
        for (StrandKind kind : StrandKind.values()) {
            senders.add(startWaitingSender(kind, room + 1 + senders.size()));
        }

        mailbox.close();

        for (Fiber<Boolean> sender : senders) {
            assertThat(sender.get()).isTrue();
        }
        assertThat(ledger.lost(Loss.CLOSED)).containsExactlyInAnyOrderElementsOf(numbers(0, room + 4));
        mailbox.reopen();
        assertEmptyWithExactRoom();
    }

    @Test
    void aMailboxThatNeverHadAConsumerClosesAndHoldsAgain() {
        mailbox = new Mailbox(ledger);
        Overflow.post(mailbox, "held");
        mailbox.signal(new Mark());

        mailbox.close();
        mailbox.signal(new Mark());
        mailbox.reopen();
        Overflow.post(mailbox, "held again");
        mailbox.attach(absentConsumer(), MailboxConfig.unbounded());

        assertThat(ledger.lost(Loss.CLOSED)).containsExactly("held");
        assertThat(drain()).containsExactly("held again");
    }

    @Test
    void onlyReopenOpensAClosedMailbox() {
        mailbox = new Mailbox(ledger);
        mailbox.close();

        mailbox.attach(absentConsumer(), MailboxConfig.unbounded());

        assertThat(mailbox.offer("refused")).isEqualTo(Offer.CLOSED);
        mailbox.reopen();
        assertEmptyWithExactRoom();
    }
}
