package dev.weft.ring.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MultiProducerSequencerTest extends SequencerContract {
    @Override
    Sequencer create(int capacity, Sequence... gates) {
        return Sequencer.multiProducer(capacity, gates);
    }

    @Test
    void anUnpublishedClaimHidesThoseBehindIt() {
        Sequencer ring = create(3, gate);
        assertThat(ring.tryClaim(3)).isEqualTo(2);
        ring.publish(2);
        ring.publish(0);
        assertThat(ring.isPublished(2)).isTrue();
        assertThat(ring.highestPublished(0, 2)).isZero();
        ring.publish(1);
        assertThat(ring.highestPublished(0, 2)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 64})
    void racingProducersReachEveryConsumerEachInItsOwnOrder(int capacity) throws Exception {
        Sequence other = new Sequence();
        new Traffic(create(capacity, gate, other), 3).deliversEverythingTo(gate, other);
    }
}
