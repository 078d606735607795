package dev.weft.ring;

import dev.weft.ring.internal.Sequence;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Shares out a stage's events among workers, one at a time. A worker takes only an event that is already available, so
 * one that waits or stops holds none.
 *
 * <p>Workers finish out of order. Each stamps its event's slot and then moves {@code progress} over every stamped slot
 * ahead of it. Stamps and progress are volatile, so of two workers that finish neighbours at once, at least one sees the
 * other. A slot is stamped again only after {@code progress} has passed it.
 */
final class WorkerShare implements Share {
    private final Sequence taken = new Sequence();
    private final Sequence progress;

    /** For each slot, one more than the last sequence that was finished there. */
    private final AtomicLongArray stamps;

    private final int mask;

    WorkerShare(Sequence progress, int bufferSize) {
        this.progress = progress;
        stamps = new AtomicLongArray(bufferSize);
        mask = bufferSize - 1;
    }

    @Override
    public long next() {
        return taken.get() + 1;
    }

    @Override
    public long take(long first, long available) {
        return taken.compareAndSet(first - 1, first) ? first : LOST;
    }

    @Override
    public boolean finish(long last) {
        stamps.set((int) last & mask, last + 1);
        boolean moved = false;
        while (true) {
            long from = progress.get();
            long to = from;
            while (stamps.get((int) (to + 1) & mask) == to + 2) {
                to++;
            }
            if (to == from) {
                return moved;
            }
            moved |= progress.compareAndSet(from, to);
        }
    }
}
