package dev.weft.fiber.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpreadingTest {
    private final Spreading spreading = new Spreading(4);

    @Test
    void workThatGathersAgainIsGivenAwayEverMoreSeldom() {
        assertThat(triesIn(128, 1)).containsExactly(0, 2, 6, 14, 30, 62, 94, 126);
    }

    @Test
    void workThatStaysAwayIsSpreadInEachSliceUntilAllCarriersAreBusy() {
        assertThat(IntStream.rangeClosed(1, 4).mapToObj(spreading::isDue)).containsExactly(true, true, true, false);
        assertThat(triesIn(100, 4)).isEmpty();
        assertThat(spreading.isDue(3)).isTrue();
    }

    @Test
    void oneTryThatPaysEndsThePauses() {
        assertThat(triesIn(63, 1)).endsWith(62);
        assertThat(spreading.isDue(2)).isTrue();
    }

    private List<Integer> triesIn(int slices, int busy) {
        return IntStream.range(0, slices)
                .filter(slice -> spreading.isDue(busy))
                .boxed()
                .toList();
    }
}
