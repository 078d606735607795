package dev.weft.supervision;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/** How many restarts a supervisor makes within a period before it gives up. */
record Intensity(int maxRestarts, Duration period) {
    static final Intensity DEFAULT = new Intensity(3, Duration.ofSeconds(5));

    /** The recent restarts of one supervisor. */
    static final class Budget {
        private final int maxRestarts;
        private final long periodNanos;
        private final Deque<Long> times = new ArrayDeque<>();

        Budget(Intensity intensity) {
            maxRestarts = intensity.maxRestarts();
            periodNanos = TimeUnit.NANOSECONDS.convert(intensity.period());
        }

        /** Counts a restart. False if it is one too many. */
        boolean trySpend(long now) {
            while (!times.isEmpty() && now - times.getFirst() > periodNanos) {
                times.removeFirst();
            }
            times.add(now);
            return times.size() <= maxRestarts;
        }
    }

    @Override
    public String toString() {
        return "at most " + maxRestarts + " restarts in " + TimeUnit.MILLISECONDS.convert(period) + " ms";
    }
}
