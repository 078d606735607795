package dev.weft.fiber.internal;

import static dev.weft.fiber.internal.Crowding.CALM;
import static dev.weft.fiber.internal.Crowding.LONGEST_PAUSE;
import static dev.weft.fiber.internal.Crowding.SLICE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CrowdingTest {
    private static final long LOSS = 3 * SLICE;

    private long now = Long.MAX_VALUE - 20 * SLICE; // the clock wraps in the longer tests
    private final Crowding crowding = new Crowding(now);

    @Test
    void loneLossesStopNoPolling() {
        for (int i = 0; i < 5; i++) {
            assertThat(pauseAfterLoss()).isZero();
            yieldQuicklyFor(CALM);
        }
    }

    @Test
    void lossesThatRecurDoubleThePauseUpToItsLimitAndCalmEndsThat() {
        pauseAfterLoss();
        assertThat(pauseAfterLoss()).isEqualTo(LOSS);
        yieldQuicklyFor(CALM / 2);
        assertThat(pauseAfterLoss()).isEqualTo(3 * LOSS);
        for (int i = 0; i < 10; i++) {
            pauseAfterLoss();
        }
        assertThat(pauseAfterLoss()).isEqualTo(LONGEST_PAUSE);

        yieldQuicklyFor(CALM);
        assertThat(pauseAfterLoss()).isZero();
    }

    @Test
    void timeWithoutYieldsIsNoCalm() {
        pauseAfterLoss();
        now += 100 * CALM;
        assertThat(pauseAfterLoss()).isEqualTo(LOSS);
    }

    @Test
    void aStallThatTwoThreadsMeetCountsOnce() {
        crowding.onYield(now, now + LOSS);
        crowding.onYield(now + 1, now + LOSS + 1);
        assertThat(crowding.isCrowded(now + LOSS + 1)).isFalse();
    }

    private void yieldQuicklyFor(long nanos) {
        for (long left = nanos; left > 0; left -= SLICE / 10) {
            yieldFor(SLICE / 10);
        }
    }

    private void yieldFor(long nanos) {
        crowding.onYield(now, now + nanos);
        now += nanos;
    }

    private long pauseAfterLoss() {
        yieldFor(LOSS);
        long ended = now;
        while (crowding.isCrowded(now)) {
            now += SLICE;
        }
        return now - ended;
    }
}
