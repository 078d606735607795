package dev.weft.ring;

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
public abstract sealed class Sequencer permits SingleProducerSequencer, MultiProducerSequencer {
    /** What a claim returns when the ring has no room. It is negative, and no sequence is. */
    public static final long FULL = Long.MIN_VALUE;

    private static final int MAX_CAPACITY = 1 << 30;

    private final int capacity;
    private final int mask;
    private final Sequence[] gates;

    /**
     * A sequence up to which claims are known to fit, which keeps producers off the consumers' cache lines until the
     * ring looks full. Racing producers may set it back, which costs only another look at the gates. It is released and
     * acquired, so a producer that trusts it inherits the ordering of the one that read the gates.
     */
    private final Sequence knownLimit = new Sequence();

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

    static int checkCapacity(int capacity) {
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
        return claim(1);
    }

    /**
     * Claims the next {@code count} sequences, all or none.
     *
     * @return the highest of them, or {@link #FULL} if they did not fit at some instant during the call
     * @throws IllegalArgumentException if {@code count} is not from 1 to the capacity
     */
    public final long tryClaim(int count) {
        return claim(checkBatch(count));
    }

    final int checkBatch(int count) {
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
    public abstract long claimed();

    /** Returns how many more sequences fit. While others are at work it is an estimate, from 0 to the capacity. */
    public final int remainingCapacity() {
        long claimed = claimed();
        return (int) (limit(claimed) - claimed);
    }

    abstract long claim(int count);

    /** Tells a producer whether a sequence is claimed and not yet published. */
    boolean isPending(long sequence) {
        return sequence <= claimed() && !isPublished(sequence);
    }

    /**
     * Tells whether the sequences after {@code claimed}, up to {@code last}, fit. The caller read {@code claimed} before
     * this reads the gates, and it only grows, so a refusal was true at the instant when the slowest gate was read.
     */
    final boolean fits(long claimed, long last) {
        if (last <= knownLimit.getAcquire()) {
            return true;
        }
        long limit = limit(claimed);
        if (last > limit) {
            return false;
        }
        knownLimit.setRelease(limit);
        return true;
    }

    private long limit(long claimed) {
        long slowest = claimed;
        for (Sequence gate : gates) {
            slowest = Math.min(slowest, gate.get());
        }
        return slowest + capacity;
    }
}
