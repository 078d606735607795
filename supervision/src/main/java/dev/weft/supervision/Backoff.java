package dev.weft.supervision;

import java.util.random.RandomGenerator;

/**
 * The delays before a child's restarts, in nanoseconds.
 *
 * @param resetAfter negative to use {@code max}
 */
record Backoff(long min, long max, double jitter, long resetAfter) {
    static final Backoff NONE = new Backoff(0, 0, 0.2, -1);

    boolean isSet() {
        return max > 0;
    }

    /** The jitter spreads a delay evenly over what the bounds leave of its range, so that none pile up at the cap. */
    long delay(int earlierFailures, RandomGenerator random) {
        double middle = Math.min((double) max, Math.scalb((double) min, earlierFailures));
        long low = Math.min(max, Math.max(min, (long) (middle * (1 - jitter))));
        long high = Math.min(max, (long) (middle * (1 + jitter)));
        return low < high ? random.nextLong(low, high) : low;
    }

    boolean isResetBy(long ranFor) {
        return ranFor >= (resetAfter < 0 ? max : resetAfter);
    }
}
