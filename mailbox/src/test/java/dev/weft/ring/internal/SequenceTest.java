package dev.weft.ring.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SequenceTest {
    private final Sequence sequence = new Sequence();

    @Test
    void startsBeforeTheFirstSlot() {
        assertThat(sequence.get()).isEqualTo(-1);
    }

    @Test
    void everyAccessModeReachesTheSameValue() {
        sequence.setRelease(1L << 40);
        assertThat(sequence.getAcquire()).isEqualTo(1L << 40);
        sequence.setVolatile(7);
        assertThat(sequence.getPlain()).isEqualTo(7);
        assertThat(sequence).hasToString("7");
    }

    @Test
    void compareAndSetMovesOnlyFromTheExpectedPosition() {
        assertThat(sequence.compareAndSet(0, 5)).isFalse();
        assertThat(sequence.compareAndSet(-1, 3)).isTrue();
        assertThat(sequence.get()).isEqualTo(3);
    }
}
