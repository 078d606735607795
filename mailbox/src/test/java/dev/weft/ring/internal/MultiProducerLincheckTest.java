package dev.weft.ring.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.weft.testing.Races;
import org.jetbrains.lincheck.datastructures.Operation;
import org.junit.jupiter.api.Test;

/** Explores interleavings of producers and a consumer on rings small enough to fill and wrap within a scenario. */
class MultiProducerLincheckTest {
    @Test
    void isLinearizableAtCapacityOne() {
        check(OneSlot.class);
    }

    @Test
    void isLinearizableAtCapacityTwo() {
        check(TwoSlots.class);
    }

    private static void check(Class<? extends Ring> ring) {
        Races.options()
                .threads(3)
                .actorsBefore(1)
                .actorsPerThread(2)
                .actorsAfter(2)
                .iterations(8)
                .invocationsPerIteration(150)
                .check(ring);
    }

    /**
     * A claim takes effect before its publication does, so a consumer that has seen a claim waits for it, as a mailbox's
     * owner does. With that, every result must be one that some sequential order gives, {@code FULL} included.
     */
    public abstract static class Ring {
        private final Sequence gate = new Sequence();
        private final Sequencer ring;
        private final long[] slots;

        Ring(int capacity) {
            ring = Sequencer.multiProducer(capacity, gate);
            slots = new long[] {-1, -1};
        }

        @Operation
        public long offer() {
            long sequence = ring.tryClaim();
            if (sequence != Sequencer.FULL) {
                slots[ring.indexOf(sequence)] = sequence;
                ring.publish(sequence);
            }
            return sequence;
        }

        @Operation(nonParallelGroup = "consumer")
        public boolean poll() {
            long next = gate.getPlain() + 1;
            if (ring.claimed() < next) {
                return false;
            }
            while (!ring.isPublished(next)) {
                Thread.onSpinWait();
            }
            assertEquals(next, slots[ring.indexOf(next)]);
            gate.setRelease(next);
            return true;
        }
    }

    public static final class OneSlot extends Ring {
        public OneSlot() {
            super(1);
        }
    }

    public static final class TwoSlots extends Ring {
        public TwoSlots() {
            super(2);
        }
    }
}
