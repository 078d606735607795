package dev.weft.ring.internal;

import dev.weft.fiber.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;

/**
 * Hands the slots of a ring to producers and tells consumers which are ready. The slots themselves are the caller's: an
 * array of {@link #bufferSize()} elements, addressed by {@link #indexOf}. No method waits or allocates.
 *
 * <p>A producer claims a sequence, fills its slot and publishes it. <b>Every claimed sequence must be published</b>,
 * since consumers cannot pass a gap. A consumer reads published slots and then advances its gate, with at least release
 * ordering. A gate never moves back, and never passes a sequence that is not published.
 *
 * <p>Two orderings make plain access to the slots safe. {@link #publish} releases, and {@link #isPublished} and
 * {@link #highestPublished} acquire, so a consumer sees what the producer wrote. A gate's store releases, and a claim
 * acquires it, so a producer overwrites a slot only after its readers have left.
 */
public abstract sealed class Sequencer extends Padded.AfterClaims
        permits SingleProducerSequencer, MultiProducerSequencer {
    /** What a claim returns when the ring has no room. It is negative, and no sequence is. */
    public static final long FULL = Long.MIN_VALUE;

    private static final int MAX_CAPACITY = 1 << 30;

    static final VarHandle CLAIMED = Handles.field(MethodHandles.lookup(), "claimed", long.class);
    private static final VarHandle KNOWN_LIMIT = Handles.field(MethodHandles.lookup(), "knownLimit", long.class);

    private final int capacity;
    private final int mask;
    private final Sequence[] gates;

    Sequencer(int capacity, Sequence[] gates) {
        checkCapacity(capacity);
        if (gates.length == 0) {
            throw new IllegalArgumentException(
                    "A ring needs at least one gate: pass the sequence of its last consumer");
        }
        this.capacity = capacity;
        this.mask = Integer.highestOneBit(2 * capacity - 1) - 1;
        this.gates = List.of(gates).toArray(Sequence[]::new);
    }

    public static int checkCapacity(int capacity) {
        if (capacity < 1 || capacity > MAX_CAPACITY) {
            throw new IllegalArgumentException(
                    "A ring's capacity must be from 1 to " + MAX_CAPACITY + " (2^30), but is " + capacity);
        }
        return capacity;
    }

    /**
     * Creates a sequencer for one producer at a time, which publishes in the order of its claims. A claim is only a
     * release store: a producer that must then see whether a consumer has gone idle needs a full fence in between.
     *
     * @param capacity how many sequences may be claimed beyond the slowest gate, from 1 to 2<sup>30</sup>
     * @param gates the sequences of the consumers that producers must not lap; at least one
     */
    public static Sequencer singleProducer(int capacity, Sequence... gates) {
        return new SingleProducerSequencer(capacity, gates);
    }

    /**
     * Creates a sequencer for concurrent producers, which may publish in any order. A claim is a volatile
     * compare-and-set.
     *
     * @param capacity how many sequences may be claimed beyond the slowest gate, from 1 to 2<sup>30</sup>
     * @param gates the sequences of the consumers that producers must not lap; at least one
     */
    public static Sequencer multiProducer(int capacity, Sequence... gates) {
        return new MultiProducerSequencer(capacity, gates);
    }

    public final boolean isForOneProducer() {
        return this instanceof SingleProducerSequencer;
    }

    /** Returns exactly how many sequences may be claimed beyond the slowest gate. */
    public final int capacity() {
        return capacity;
    }

    /** Returns the number of slots: the smallest power of two that holds the capacity. */
    public final int bufferSize() {
        return mask + 1;
    }

    /** Returns the slot of a sequence. */
    public final int indexOf(long sequence) {
        return (int) sequence & mask;
    }

    /** Claims the next sequence, or returns {@link #FULL} if the ring was full at some instant during the call. */
    public final long tryClaim() {
        return tryClaim(1);
    }

    /**
     * Claims the next {@code count} sequences, all or none. The count must pass {@link #checkBatch}.
     *
     * @return the highest of them, or {@link #FULL} if they did not fit at some instant during the call
     */
    public abstract long tryClaim(int count);

    public final int checkBatch(int count) {
        if (count < 1 || count > capacity) {
            throw new IllegalArgumentException(
                    "A batch must be from 1 to the ring's capacity of " + capacity + ", but is " + count);
        }
        return count;
    }

    /** Makes a claimed sequence, and all that was written to its slot, visible to consumers. */
    public abstract void publish(long sequence);

    /** Publishes the claimed sequences from {@code lo} to {@code hi}, both included. */
    public abstract void publish(long lo, long hi);

    /** Tells whether a sequence has been published. It stays so when a later lap reuses its slot. */
    public abstract boolean isPublished(long sequence);

    /**
     * Returns the end of the unbroken run of published sequences that starts at {@code from} and goes no further than
     * {@code upTo}, or {@code from - 1} if that run is empty.
     */
    public abstract long highestPublished(long from, long upTo);

    /** Returns the highest claimed sequence, published or not, by a volatile read. It is -1 at first. */
    public final long claimed() {
        return (long) CLAIMED.getVolatile(this);
    }

    /** Returns how many more sequences fit. While others are at work it is an estimate, from 0 to the capacity. */
    public final int remainingCapacity() {
        long current = claimed();
        return (int) (limit(current) - current);
    }

    /** Tells a producer whether these sequences, at least one, are claimed and may be published now. */
    public abstract boolean mayPublish(long first, long last);

    /** Tells a producer whether it has claims that it must publish before any that it makes now. */
    public abstract boolean owesPublication();

    /**
     * Tells whether the sequences after {@code current}, up to {@code last}, fit. The caller read that claim before
     * this reads the gates, and it only grows, so a refusal was true at the instant when the slowest gate was read.
     */
    final boolean fits(long current, long last) {
        if (last <= (long) KNOWN_LIMIT.getAcquire(this)) {
            return true;
        }
        long limit = limit(current);
        if (last > limit) {
            return false;
        }
        KNOWN_LIMIT.setRelease(this, limit);
        return true;
    }

    private long limit(long current) {
        long slowest = current;
        for (Sequence gate : gates) {
            slowest = Math.min(slowest, gate.get());
        }
        return slowest + capacity;
    }
}
