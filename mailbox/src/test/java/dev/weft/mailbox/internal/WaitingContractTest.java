package dev.weft.mailbox.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.Owner.Loss;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** BLOCK and BACKOFF, and the line of messages that wait for room. */
class WaitingContractTest extends MailboxFixture {
    private static final Duration PATIENT = Duration.ofHours(1);

    @ParameterizedTest
    @MethodSource("blocking")
    void theLineIsServedInOrderAndNobodyOvertakesIt(MailboxConfig config) throws Exception {
        int room = openFull(config);
        List<Fiber<Boolean>> senders = new ArrayList<>();
        for (StrandKind kind : StrandKind.values()) {
            senders.add(startWaitingSender(kind, room + senders.size()));
        }
        Overflow.post(mailbox, room + 3);

        for (int i = 0; i < 3; i++) {
            assertThat(schedulers.awaitWaiting(senders.get(i)))
                    .isEqualTo("room in the mailbox of the owner (" + config + ")");
            assertThat(mailbox.poll()).isEqualTo(i);
            assertThat(Overflow.trySend(mailbox, "overtaker")).isFalse();
            assertThat(senders.get(i).get()).isTrue();
        }

        assertThat(drain()).isEqualTo(numbers(3, room + 4));
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void anInterruptedSenderKeepsItsMessageAndLeavesTheLine(MailboxConfig config) throws Exception {
        int room = openFull(config.withBackoffTime(PATIENT));
        for (StrandKind kind : StrandKind.values()) {
            Fiber<Boolean> sender = startWaitingSender(kind, "withdrawn");
            Overflow.post(mailbox, kind);

            sender.interrupt();

            assertThatThrownBy(sender::get).hasCauseInstanceOf(InterruptedException.class);
        }
        assertThat(drain()).isEqualTo(numbers(0, room, (Object[]) StrandKind.values()));
        assertThat(ledger.lost()).isEmpty();
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void aSenderWhoseTimeIsUpKeepsItsMessage(MailboxConfig config) throws Exception {
        int room = openFull(config.withBackoffTime(PATIENT));

        for (StrandKind kind : StrandKind.values()) {
            Fiber<Boolean> sender = kind.start(
                    scheduler,
                    () -> Overflow.send(mailbox, "late", 0, Task.current().deadlineIn(1_000_000)));
            assertThat(sender.get()).isFalse();
        }

        assertThat(drain()).isEqualTo(numbers(0, room));
        assertThat(ledger.lost()).isEmpty();
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void aKilledSenderLeavesTheLine(MailboxConfig config) {
        int room = openFull(config.withBackoffTime(PATIENT));
        Fiber<Boolean> sender = startWaitingSender(StrandKind.FIBER, "withdrawn");

        scheduler.close();

        assertThatThrownBy(sender::get).hasCauseInstanceOf(KilledError.class);
        assertThat(drain()).isEqualTo(numbers(0, room));
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("backingOff")
    void backoffGetsInOnceThereIsRoom(MailboxConfig config) throws Exception {
        int room = openFull(config.withBackoffTime(PATIENT));

        int polled = 0;
        for (StrandKind kind : StrandKind.values()) {
            Fiber<Boolean> sender = startWaitingSender(kind, room + polled);
            assertThat(mailbox.poll()).isEqualTo(polled++);
            assertThat(sender.get()).isTrue();
        }

        assertThat(drain()).isEqualTo(numbers(3, room + 3));
    }

    @ParameterizedTest
    @MethodSource("backingOff")
    void backoffGivesUpAfterItsTime(MailboxConfig config) {
        int room = openFull(config.withBackoffTime(Duration.ofMillis(3)));

        for (StrandKind kind : StrandKind.values()) {
            long began = scheduler.nanoTime();
            Fiber<Boolean> sender = kind.start(scheduler, () -> Overflow.send(mailbox, "extra", 0, Task.NEVER));
            assertThatThrownBy(sender::get)
                    .cause()
                    .isInstanceOf(QueueCapacityExceededException.class)
                    .hasMessageContainingAll("the owner", "3 ms");
            assertThat(scheduler.nanoTime() - began).isGreaterThanOrEqualTo(3_000_000);
        }

        assertThat(ledger.lost()).isEmpty();
        assertThat(drain()).isEqualTo(numbers(0, room));
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void aConsumerCannotWaitForItsOwnRoom(MailboxConfig config) {
        mailbox = new Mailbox(ledger, config, Task.current());
        int room = fill();

        assertThatThrownBy(() -> Overflow.send(mailbox, "extra", 0, Task.NEVER))
                .isInstanceOf(QueueCapacityExceededException.class)
                .hasMessageContaining("its own full mailbox");
        assertThat(drain()).isEqualTo(numbers(0, room));
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void postedMessagesStandInLineUpToTheirBound(MailboxConfig config) {
        int room = openFull(config.withMaxDeferred(2));

        List.of(room, room + 1, "refused").forEach(message -> Overflow.post(mailbox, message));
        assertThat(mailbox.poll()).isEqualTo(0);
        List.of(room + 2, "refused too").forEach(message -> Overflow.post(mailbox, message));

        assertThat(ledger.lost(Loss.FULL)).containsExactly("refused", "refused too");
        assertThat(drain()).isEqualTo(numbers(1, room + 3));
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void signalsFollowPostedMessagesAndDoNotCountAgainstTheirBound(MailboxConfig config) {
        int room = openFull(config.withMaxDeferred(2));
        Mark first = new Mark();
        Mark second = new Mark();

        Overflow.post(mailbox, "a");
        mailbox.signal(first);
        Overflow.post(mailbox, "b");
        mailbox.signal(second);

        assertThat(drain()).isEqualTo(numbers(0, room, "a", first, "b", second));
    }

    @ParameterizedTest
    @MethodSource("blocking")
    void aSignalDoesNotWaitForABlockedSender(MailboxConfig config) throws Exception {
        int room = openFull(config);
        Fiber<Boolean> sender = startWaitingSender(StrandKind.FIBER, "blocked");
        Mark mark = new Mark();

        mailbox.signal(mark);

        assertThat(drain()).isEqualTo(numbers(0, room, mark, "blocked"));
        assertThat(sender.get()).isTrue();
    }

    @ParameterizedTest
    @MethodSource("blocking")
    void aSignalDoesNotOvertakeOneThatIsStillInLine(MailboxConfig config) {
        int room = openFull(config);
        Mark first = new Mark();
        Mark second = new Mark();
        Overflow.post(mailbox, room);
        startWaitingSender(StrandKind.FIBER, "blocked");
        mailbox.signal(first);
        assertThat(mailbox.poll()).isEqualTo(0);

        mailbox.signal(second);

        assertThat(drain()).isEqualTo(numbers(1, room + 1, "blocked", first, second));
    }
}
