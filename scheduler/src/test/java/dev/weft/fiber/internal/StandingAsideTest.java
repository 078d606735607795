package dev.weft.fiber.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StandingAsideTest {
    private final ManualEngine engine = new ManualEngine();

    @Test
    void onlyAFiberThatAWakerHasQueuedMayRunOutOfTurn() {
        ManualTask fiber = new ManualTask() {
            private int turns;

            @Override
            protected Blocker turn() {
                if (++turns == 2) {
                    markYielding();
                }
                return new Latch("the test");
            }
        };

        fiber.startOn(engine);
        assertThat(fiber.isQueuedByWaker()).as("new").isFalse();
        fiber.runTurn(null);
        assertThat(fiber.isQueuedByWaker()).as("parked").isFalse();
        fiber.ensureQueued();
        assertThat(fiber.isQueuedByWaker()).as("woken").isTrue();
        fiber.runTurn(null);
        assertThat(Sighting.kindOf(fiber)).isEqualTo(Sighting.Kind.READY);
        assertThat(fiber.isQueuedByWaker()).as("yielded").isFalse();
    }
}
