package dev.weft.ring;

import dev.weft.ring.internal.Sequence;

/** Which of a stage's events a consumer takes, and how finishing them moves the stage's sequence. */
sealed interface Share permits Share.Whole, WorkerShare {
    /** What {@link #take} gives when another consumer was quicker. */
    long LOST = Long.MIN_VALUE;

    /** The first sequence that nobody has taken. */
    long next();

    /** Takes from {@code first} on, no further than {@code available}. Gives the last taken, or {@link #LOST}. */
    long take(long first, long available);

    /** Finishes what was taken, up to {@code last}. If true, the stage's sequence has moved, by a volatile write. */
    boolean finish(long last);

    /** The share of a stage's only consumer. What it does not finish, it takes again. */
    record Whole(Sequence progress) implements Share {
        @Override
        public long next() {
            return progress.getPlain() + 1;
        }

        @Override
        public long take(long first, long available) {
            return available;
        }

        @Override
        public boolean finish(long last) {
            progress.setVolatile(last);
            return true;
        }
    }
}
