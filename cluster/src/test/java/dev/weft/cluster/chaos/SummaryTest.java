package dev.weft.cluster.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.cluster.chaos.Event.Answered;
import dev.weft.cluster.chaos.Event.Began;
import dev.weft.cluster.chaos.Event.Ended;
import dev.weft.cluster.chaos.Event.Killed;
import dev.weft.cluster.chaos.Event.Life;
import dev.weft.cluster.chaos.Event.Receipt;
import dev.weft.cluster.chaos.Event.Span;
import dev.weft.cluster.chaos.Event.Stamp;
import java.util.List;
import org.junit.jupiter.api.Test;

class SummaryTest {
    private static final long MILLI = 1_000_000;

    private static Event answer(int owner, int key, long millis) {
        return new Answered(
                new Stamp(3, key, 0), new Receipt(new Life(owner, 1, key, 1), 1), new Span(0, millis * MILLI));
    }

    @Test
    void aHandOverLastsUntilTheLastOfTheNodesKeysAnswersFromAnother() {
        Life movedEarlier = new Life(1, 3, 9, 1);
        List<Event> history = List.of(
                new Began(new Life(1, 1, 7, 1), 0),
                new Began(new Life(1, 2, 8, 1), 0),
                new Began(movedEarlier, 0),
                new Ended(movedEarlier, MILLI, true),
                answer(2, 8, 5),
                new Killed(1, new Span(10 * MILLI, 11 * MILLI)),
                answer(1, 8, 12),
                answer(2, 7, 20),
                answer(2, 8, 30),
                answer(2, 7, 40),
                answer(2, 9, 50));

        assertThat(new Summary(history).crashMillis()).containsExactly(20L);
    }
}
