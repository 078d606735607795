package dev.weft.cluster.chaos;

import static dev.weft.actor.AskException.Reason.TARGET_DOWN;
import static dev.weft.actor.AskException.Reason.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cluster.chaos.Event.Accepted;
import dev.weft.cluster.chaos.Event.Access;
import dev.weft.cluster.chaos.Event.Answered;
import dev.weft.cluster.chaos.Event.Calm;
import dev.weft.cluster.chaos.Event.Ended;
import dev.weft.cluster.chaos.Event.Failed;
import dev.weft.cluster.chaos.Event.Killed;
import dev.weft.cluster.chaos.Event.Life;
import dev.weft.cluster.chaos.Event.Paused;
import dev.weft.cluster.chaos.Event.Receipt;
import dev.weft.cluster.chaos.Event.Refused;
import dev.weft.cluster.chaos.Event.Sent;
import dev.weft.cluster.chaos.Event.Span;
import dev.weft.cluster.chaos.Event.Stamp;
import dev.weft.cluster.chaos.Event.Use;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeliveryTest {
    private static final Life OWNER = new Life(1, 1, 7, 10);
    private static final Stamp FIRST = new Stamp(2, 7, 0);
    private static final Stamp LATER = new Stamp(2, 7, 5);
    private static final Event ASK = new Sent(FIRST, true, 0);
    private static final Event MOVE = new Calm(new Span(10, 40), new Span(20, 30));

    private static List<String> kinds(Event... history) {
        return Delivery.violations(List.of(history)).stream()
                .map(text -> text.substring(0, text.indexOf(':')))
                .toList();
    }

    private static Accepted counted(Stamp stamp, long value) {
        return new Accepted(new Access(OWNER, Use.ADD, value, stamp));
    }

    @Test
    void eachSendersMessagesCountAtMostOnceAndInOrder() {
        assertThat(kinds(counted(FIRST, 1), counted(LATER, 2), counted(new Stamp(3, 7, 0), 3)))
                .isEmpty();
        assertThat(kinds(counted(LATER, 1), counted(FIRST, 2))).containsExactly("out of order");
        assertThat(kinds(counted(FIRST, 1), counted(FIRST, 2))).containsExactly("counted twice");
        assertThat(kinds(counted(new Stamp(2, 8, 0), 1))).containsExactly("wrong entity");
    }

    @Test
    void anAnswerMustBeWhatTheStoreAccepted() {
        Event answer = new Answered(FIRST, new Receipt(OWNER, 1), new Span(0, 1));

        assertThat(kinds(ASK, counted(FIRST, 1), answer)).isEmpty();
        assertThat(kinds(ASK, counted(FIRST, 2), answer)).containsExactly("false answer");
        assertThat(kinds(ASK, new Refused(counted(FIRST, 1).access()), answer)).containsExactly("false answer");
    }

    @Test
    void aCauseThatSaysNeverDeliveredMustBeTrue() {
        assertThat(kinds(ASK, new Failed(FIRST, TARGET_DOWN, 1))).isEmpty();
        assertThat(kinds(ASK, new Failed(FIRST, TIMEOUT, 1), counted(FIRST, 1))).isEmpty();
        assertThat(kinds(ASK, new Failed(FIRST, TARGET_DOWN, 1), counted(FIRST, 1)))
                .containsExactly("false cause");
    }

    @Test
    void onlyTheAskersDeathLeavesAnAskOpen() {
        assertThat(kinds(ASK, new Killed(2, new Span(1, 2)))).isEmpty();
        assertThat(kinds(ASK, new Killed(1, new Span(1, 2)))).containsExactly("ask left open");
    }

    @Test
    void aPlannedMoveMayLoseNothing() {
        Event send = new Sent(FIRST, false, 25);

        assertThat(kinds(MOVE, send, counted(FIRST, 1))).isEmpty();
        assertThat(kinds(MOVE, new Sent(FIRST, false, 15))).isEmpty();
        assertThat(kinds(MOVE, send, new Ended(OWNER, 26, true))).containsExactly("lost in a planned move");
    }

    @Test
    void aLapseOrAPauseExcusesALossButOneMoveMustBeFreeOfThem() {
        Event send = new Sent(FIRST, false, 25);
        Event lapse = new Ended(OWNER, 35, false);
        Event another = new Calm(new Span(50, 80), new Span(60, 70));

        assertThat(kinds(MOVE, send, lapse, another)).isEmpty();
        assertThat(kinds(MOVE, send, new Paused(1, new Span(5, 12)), another)).isEmpty();
        assertThat(kinds(MOVE, send, lapse)).containsExactly("nothing proved");
    }
}
