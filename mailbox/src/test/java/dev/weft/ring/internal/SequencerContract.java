package dev.weft.ring.internal;

import static dev.weft.ring.internal.Sequencer.FULL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every sequencer does. */
abstract class SequencerContract {
    final Sequence gate = new Sequence();

    abstract Sequencer create(int capacity, Sequence... gates);

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 2", "3, 4", "4, 4", "5, 8", "1000, 1024"})
    void roundsTheBufferUpButNotTheCapacity(int capacity, int bufferSize) {
        Sequencer ring = create(capacity, gate);
        assertThat(ring.capacity()).isEqualTo(capacity);
        assertThat(ring.remainingCapacity()).isEqualTo(capacity);
        assertThat(ring.bufferSize()).isEqualTo(bufferSize);
        assertThat(ring.indexOf((1L << 40) - 1)).isEqualTo(bufferSize - 1);
        assertThat(ring.claimed()).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void holdsExactlyItsCapacityOnEveryLap(int capacity) {
        Sequencer ring = create(capacity, gate);
        ring.publish(0, ring.tryClaim(capacity));
        for (long next = capacity; next < 20; next++) {
            assertThat(ring.tryClaim()).isEqualTo(FULL);
            assertThat(ring.remainingCapacity()).isZero();
            gate.setRelease(next - capacity);
            assertThat(ring.remainingCapacity()).isOne();
            assertThat(ring.tryClaim()).isEqualTo(next);
            assertThat(ring.claimed()).isEqualTo(next);
            assertThat(ring.isPublished(next)).isFalse();
            ring.publish(next);
            assertThat(ring.isPublished(next)).isTrue();
            assertThat(ring.highestPublished(0, Long.MAX_VALUE)).isEqualTo(next);
        }
    }

    @Test
    void claimsABatchWholeOrNotAtAll() {
        Sequencer ring = create(3, gate);
        assertThat(ring.tryClaim(2)).isEqualTo(1);
        assertThat(ring.tryClaim(2)).isEqualTo(FULL);
        assertThat(ring.claimed()).isEqualTo(1);
        ring.publish(0, 1);
        gate.setRelease(1);
        assertThat(ring.tryClaim(3)).isEqualTo(4);
        assertThat(ring.highestPublished(2, 4)).isEqualTo(1);
        ring.publish(2, 4);
        assertThat(ring.highestPublished(2, 4)).isEqualTo(4);
        assertThat(ring.highestPublished(2, 3)).isEqualTo(3);
        assertThat(ring.highestPublished(2, 0)).isEqualTo(1);
    }

    @Test
    void waitsForWhicheverGateIsSlowest() {
        Sequence other = new Sequence();
        Sequencer ring = create(2, gate, other);
        ring.publish(0, ring.tryClaim(2));
        gate.setRelease(1);
        assertThat(ring.tryClaim()).isEqualTo(FULL);
        other.setRelease(1);
        ring.publish(2, ring.tryClaim(2));
        other.setRelease(3);
        assertThat(ring.tryClaim()).isEqualTo(FULL);
        gate.setRelease(2);
        assertThat(ring.tryClaim()).isEqualTo(4);
        assertThat(ring.tryClaim()).isEqualTo(FULL);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 64})
    void oneProducerReachesEveryConsumerInOrder(int capacity) throws Exception {
        Sequence other = new Sequence();
        new Traffic(create(capacity, gate, other), 1).deliversEverythingTo(gate, other);
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MIN_VALUE, -1, 0, (1 << 30) + 1})
    void refusesACapacityOutOfRange(int capacity) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> create(capacity, gate))
                .withMessageContainingAll("capacity", "but is " + capacity);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 4})
    void refusesABatchThatCouldNeverFit(int count) {
        Sequencer ring = create(3, gate);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ring.checkBatch(count))
                .withMessageContainingAll("capacity of 3", "but is " + count);
        assertThat(ring.claimed()).isEqualTo(-1);
    }

    @Test
    void refusesMissingGates() {
        assertThatIllegalArgumentException().isThrownBy(() -> create(1)).withMessageContaining("gate");
        assertThatNullPointerException().isThrownBy(() -> create(1, gate, null));
    }
}
