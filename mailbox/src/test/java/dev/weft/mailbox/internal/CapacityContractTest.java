package dev.weft.mailbox.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.Owner.Loss;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Capacity, order, signals, and the policies under which no sender waits. */
class CapacityContractTest extends MailboxFixture {
    @ParameterizedTest
    @MethodSource("all")
    void holdsExactlyItsCapacityInOrderOnEveryLap(MailboxConfig config) {
        open(config);

        for (int lap = 0; lap < 10; lap++) {
            assertEmptyWithExactRoom();
        }

        assertThat(ledger.lost()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("bounded")
    void eachPollFreesOnePlaceUnlessItTakesASignal(MailboxConfig config) {
        open(config);
        Mark mark = new Mark();
        mailbox.signal(mark);
        int room = fill();

        assertThat(mailbox.poll()).isSameAs(mark);
        for (int i = 0; i < 20; i++) {
            assertThat(mailbox.offer("extra")).isEqualTo(Offer.FULL);
            assertThat(mailbox.poll()).isEqualTo(i);
            assertThat(mailbox.offer(room + i)).isEqualTo(Offer.ACCEPTED);
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void signalsKeepTheirPlaceAndTakeNoRoom(MailboxConfig config) {
        open(config);
        List<Object> sent = new ArrayList<>();
        for (int i = 0; i <= room(config); i++) {
            for (Mark mark : List.of(new Mark(), new Mark())) {
                mailbox.signal(mark);
                sent.add(mark);
            }
            assertThat(mailbox.isReady()).isTrue();
            if (i < room(config)) {
                assertThat(Overflow.trySend(mailbox, i)).isTrue();
                sent.add(i);
            }
        }

        assertThat(drain()).isEqualTo(sent);
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource({"refusing", "waiting"})
    void trySendToAFullMailboxChangesNothing(MailboxConfig config) {
        int room = openFull(config);

        assertThat(Overflow.trySend(mailbox, "extra")).isFalse();

        assertThat(takeOverflow()).isFalse();
        assertThat(ledger.lost()).isEmpty();
        assertThat(drain()).isEqualTo(numbers(0, room));
    }

    @ParameterizedTest
    @MethodSource("refusing")
    void dropAndThrowKeepTheEarliestAndThrowTellsTheOwnerOnce(MailboxConfig config) throws Exception {
        int room = openFull(config);

        assertThat(Overflow.send(mailbox, "sent", 0, Task.NEVER)).isTrue();
        Overflow.post(mailbox, "posted");

        assertThat(ledger.lost(Loss.FULL)).containsExactly("sent", "posted");
        assertThat(takeOverflow()).isEqualTo(config.policy() == OverflowPolicy.THROW);
        assertThat(takeOverflow()).isFalse();
        assertThat(drain()).isEqualTo(numbers(0, room));
    }

    @ParameterizedTest
    @MethodSource("displacing")
    void displaceKeepsTheLatestAndEverySignal(MailboxConfig config) throws Exception {
        open(config);
        Mark before = new Mark();
        Mark after = new Mark();
        mailbox.signal(before);
        int room = fill();
        mailbox.signal(after);

        for (int next = room; next < room + 30; next += 3) {
            assertThat(Overflow.send(mailbox, next, 0, Task.NEVER)).isTrue();
            assertThat(Overflow.trySend(mailbox, next + 1)).isTrue();
            Overflow.post(mailbox, next + 2);
        }

        assertThat(ledger.lost(Loss.DISPLACED)).isEqualTo(numbers(0, 30));
        assertThat(List.of(mailbox.poll(), mailbox.poll())).containsExactly(before, after);
        assertThat(drain()).isEqualTo(numbers(30, room + 30));
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MIN_VALUE, -2, 0})
    void aBadSizeIsRefusedByName(int size) {
        assertThatThrownBy(() -> new MailboxConfig(size, OverflowPolicy.DROP))
                .hasMessageContainingAll("size", "is " + size);
        assertThatThrownBy(() -> MailboxConfig.ring(size, OverflowPolicy.DROP))
                .hasMessageContainingAll("ring", "is " + size);
    }

    /** An array that had held the burst would keep four bytes for each message. */
    @Test
    void givesItsMemoryBackAfterABurst() {
        int burst = 2_000_000;
        open(MailboxConfig.unbounded());
        long before = liveBytes();
        for (int i = 0; i < burst; i++) {
            mailbox.offer("burst");
        }
        int taken = 0;
        while (mailbox.poll() != null) {
            taken++;
        }

        assertThat(taken).isEqualTo(burst);
        assertThat(liveBytes() - before).isLessThan(2L * burst);
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    @Test
    void otherBadSettingsAreRefusedByName() {
        MailboxConfig config = MailboxConfig.unbounded();

        assertThatThrownBy(() -> MailboxConfig.ring(-1, OverflowPolicy.DROP)).hasMessageContaining("ring");
        assertThatThrownBy(() -> new MailboxConfig(1, null)).hasMessageContaining("policy");
        assertThatThrownBy(() -> config.withMaxDeferred(-1)).hasMessageContaining("maxDeferred");
        assertThatThrownBy(() -> config.withBackoffTime(Duration.ofNanos(-1))).hasMessageContaining("backoffTime");
    }
}
