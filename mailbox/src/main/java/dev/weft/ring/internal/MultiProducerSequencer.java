package dev.weft.ring.internal;

import dev.weft.fiber.internal.Spin;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Producers race for {@code claimed} and then publish independently, each by stamping its slot with the number of its
 * lap. One that stalls between claim and publish holds up consumers at its sequence, but no other producer until the
 * ring is full.
 *
 * <p>Only the producer that claimed a sequence writes its stamp, and the gates keep the next lap off the slot until that
 * stamp has been read, so a slot's stamps rise one by one. Laps count from 1, which leaves a new array unpublished. They
 * are compared by difference, so they may overflow.
 */
final class MultiProducerSequencer extends Sequencer {
    private static final VarHandle STAMP = MethodHandles.arrayElementVarHandle(int[].class);

    private final int[] stamps;
    private final int lapShift;

    MultiProducerSequencer(int capacity, Sequence[] gates) {
        super(capacity, gates);
        stamps = new int[bufferSize()];
        lapShift = Integer.numberOfTrailingZeros(bufferSize());
    }

    @Override
    public long tryClaim(int count) {
        while (true) {
            long current = claimed();
            long last = current + count;
            if (!fits(current, last)) {
                return FULL;
            }
            if (CLAIMED.compareAndSet(this, current, last)) {
                return last;
            }
            Spin.standBack();
        }
    }

    @Override
    public void publish(long sequence) {
        STAMP.setRelease(stamps, indexOf(sequence), lapOf(sequence));
    }

    @Override
    public void publish(long lo, long hi) {
        for (long sequence = lo; sequence <= hi; sequence++) {
            publish(sequence);
        }
    }

    @Override
    public boolean isPublished(long sequence) {
        return (int) STAMP.getAcquire(stamps, indexOf(sequence)) - lapOf(sequence) >= 0;
    }

    @Override
    public long highestPublished(long from, long upTo) {
        long next = from;
        while (next <= upTo && isPublished(next)) {
            next++;
        }
        return next - 1;
    }

    @Override
    public boolean mayPublish(long first, long last) {
        if (first < 0 || last > claimed()) {
            return false;
        }
        for (long sequence = first; sequence < last; sequence++) {
            if (isPublished(sequence)) {
                return false;
            }
        }
        return !isPublished(last);
    }

    @Override
    public boolean owesPublication() {
        return false;
    }

    private int lapOf(long sequence) {
        return (int) (sequence >> lapShift) + 1;
    }
}
