package dev.weft.supervision;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** How many restarts a supervisor makes within a period before it gives up. */
record Intensity(int maxRestarts, Duration period) {
    static final Intensity DEFAULT = new Intensity(3, Duration.ofSeconds(5));

    /** No count of restarts can exceed the largest int, so none is kept. */
    boolean isUnlimited() {
        return maxRestarts == Integer.MAX_VALUE;
    }

    /** The recent restarts of one supervisor. */
    static final class Budget {
        private final int maxRestarts;
        private final long periodNanos;

        /** A ring, whose length is a power of two. */
        private long[] times = new long[4];

        private int oldest;
        private int count;

        Budget(Intensity intensity) {
            maxRestarts = intensity.maxRestarts();
            periodNanos = TimeUnit.NANOSECONDS.convert(intensity.period());
        }

        /** Counts a restart. False if it is one too many. */
        boolean trySpend(long now) {
            while (count > 0 && now - times[oldest] > periodNanos) {
                oldest = place(1);
                count--;
            }
            if (count == times.length) {
                times = Arrays.copyOf(times, 2 * count);
                System.arraycopy(times, 0, times, count, oldest);
            }
            times[place(count++)] = now;
            return count <= maxRestarts;
        }

        private int place(int afterOldest) {
            return (oldest + afterOldest) & (times.length - 1);
        }
    }

    @Override
    public String toString() {
        return "at most " + maxRestarts + " restarts in " + TimeUnit.MILLISECONDS.convert(period) + " ms";
    }
}
