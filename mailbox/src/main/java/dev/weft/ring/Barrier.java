package dev.weft.ring;

import dev.weft.ring.internal.Sequence;
import dev.weft.ring.internal.Sequencer;

/** How far a stage may read: what is published if it comes first, and otherwise what the stages before it have left. */
final class Barrier {
    private final Sequencer sequencer;
    private final Closure closure;
    private final Sequence[] upstream;

    Barrier(Sequencer sequencer, Closure closure, Sequence... upstream) {
        this.sequencer = sequencer;
        this.closure = closure;
        this.upstream = upstream;
    }

    /** The last readable sequence of the {@code most} that begin at {@code next}; less than that if there is none. */
    long available(long next, int most) {
        long last = next + most - 1;
        if (upstream.length == 0) {
            last = sequencer.highestPublished(next, last);
            return Math.min(last, closure.end()); // in this order: see Closure
        }
        for (Sequence before : upstream) {
            last = Math.min(last, before.getAcquire());
        }
        return last;
    }

    boolean isAvailable(long sequence) {
        return available(sequence, 1) == sequence;
    }

    /** Whether the ring has closed, and its events end before this sequence. */
    boolean endsBefore(long sequence) {
        return closure.end() < sequence;
    }
}
