package dev.weft.ring.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SingleProducerSequencerTest extends SequencerContract {
    @Override
    Sequencer create(int capacity, Sequence... gates) {
        return Sequencer.singleProducer(capacity, gates);
    }

    @Test
    void theLargestRingCountsBeyondTheRangeOfAnInt() {
        int capacity = 1 << 30;
        Sequencer ring = create(capacity, gate);
        assertThat(ring.bufferSize()).isEqualTo(capacity);
        for (long lap = 1; lap <= 5; lap++) {
            long last = ring.tryClaim(capacity);
            assertThat(last).isEqualTo(lap * capacity - 1);
            assertThat(ring.tryClaim()).isEqualTo(Sequencer.FULL);
            ring.publish(last - capacity + 1, last);
            gate.setRelease(last);
        }
    }
}
