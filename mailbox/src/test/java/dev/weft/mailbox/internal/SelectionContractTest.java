package dev.weft.mailbox.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.Owner.Loss;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Examining, skipping and consuming, as a selective receive does. */
class SelectionContractTest extends MailboxFixture {
    private List<Object> skipAll() {
        List<Object> seen = new ArrayList<>();
        for (Candidate at = mailbox.examineAfter(null); at != null; at = mailbox.examineAfter(at)) {
            seen.add(at.item());
            mailbox.skip(at, at.item());
        }
        return seen;
    }

    @ParameterizedTest
    @MethodSource("all")
    void skippedItemsKeepTheirOrder(MailboxConfig config) {
        int room = openFull(config);
        Mark mark = new Mark();
        mailbox.signal(mark);

        assertThat(skipAll()).isEqualTo(numbers(0, room, mark));
        assertThat(mailbox.isReady()).as("anything new").isFalse();
        assertThat(skipAll()).isEqualTo(numbers(0, room, mark));
        assertThat(drain()).isEqualTo(numbers(0, room, mark));
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("bounded")
    void skippedMessagesKeepTheirRoom(MailboxConfig config) {
        openFull(config);
        assertThat(mailbox.isFullOfSkipped()).isFalse();

        skipAll();

        assertThat(mailbox.offer("extra")).isEqualTo(Offer.FULL);
        assertThat(mailbox.isFullOfSkipped()).isEqualTo(config.policy() != OverflowPolicy.DISPLACE);
    }

    @ParameterizedTest
    @MethodSource("waiting")
    void consumingTheNewestAdmitsTheNextInLine(MailboxConfig config) {
        int room = openFull(config);
        Overflow.post(mailbox, "posted");
        Candidate at = mailbox.examineAfter(null);
        for (int i = 1; i < room; i++) {
            mailbox.skip(at, at.item());
            at = mailbox.examineAfter(at);
        }

        mailbox.consume(at);

        Candidate admitted = mailbox.examineAfter(at);
        assertThat(admitted.item()).isEqualTo("posted");
        mailbox.skip(admitted, "in another form");
        assertThat(drain()).isEqualTo(numbers(0, room - 1, "in another form"));
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("all")
    void aNestedReceivePassesOverWhatIsInHand(MailboxConfig config) {
        int room = openFull(config);
        Candidate outer = mailbox.examineAfter(null);

        assertThat(skipAll()).isEqualTo(numbers(1, room));
        assertThat(drain()).isEqualTo(numbers(1, room));

        mailbox.skip(outer, outer.item());
        assertThat(drain()).containsExactly(0);
        assertEmptyWithExactRoom();
    }

    @ParameterizedTest
    @MethodSource("displacing")
    void skippedMessagesAreDisplacedFirstAndTheCursorSurvivesThat(MailboxConfig config) {
        int room = openFull(config);
        Candidate cursor = mailbox.examineAfter(null);
        mailbox.skip(cursor, "skipped");

        Overflow.post(mailbox, room);

        assertThat(ledger.lost(Loss.DISPLACED)).containsExactly("skipped");
        assertThat(mailbox.examineAfter(cursor).item()).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource("displacing")
    void aMessageDisplacedInHandIsDiscardedOnlyIfSkipped(MailboxConfig config) {
        int room = openFull(config);
        Candidate consumed = mailbox.examineAfter(null);
        Overflow.post(mailbox, room);
        mailbox.consume(consumed);
        Candidate skipped = mailbox.examineAfter(consumed);
        Overflow.post(mailbox, room + 1);
        assertThat(ledger.lost()).isEmpty();

        mailbox.skip(skipped, skipped.item());

        assertThat(ledger.lost(Loss.DISPLACED)).containsExactly(1);
        assertThat(drain()).isEqualTo(numbers(2, room + 2));
        assertEmptyWithExactRoom();
    }
}
