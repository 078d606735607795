package dev.weft.fiber;

import java.time.Duration;

/**
 * The immutable settings of a scheduler. Each {@code with} method gives a changed copy, or throws
 * {@link IllegalArgumentException} for a count that is not from 1 to 16,000 or a time that is not positive.
 */
public final class SchedulerConfig {
    /** ForkJoinPool allows 32,767 threads; two limits are added to give a pool's size. */
    private static final int MOST_THREADS = 16_000;

    private final int carriers;
    private final int maxPinned;
    private final int maxSpares;
    private final int maxBlocking;
    private final Duration stuckWarning;
    private final boolean failOnPin;

    private SchedulerConfig(
            int carriers, int maxPinned, int maxSpares, int maxBlocking, Duration stuckWarning, boolean failOnPin) {
        if (stuckWarning.isNegative() || stuckWarning.isZero()) {
            throw new IllegalArgumentException("stuckWarning must be positive, but is " + stuckWarning);
        }
        this.carriers = threads("carriers", carriers);
        this.maxPinned = threads("maxPinned", maxPinned);
        this.maxSpares = threads("maxSpares", maxSpares);
        this.maxBlocking = threads("maxBlocking", maxBlocking);
        this.stuckWarning = stuckWarning;
        this.failOnPin = failOnPin;
    }

    private static int threads(String setting, int count) {
        if (count < 1 || count > MOST_THREADS) {
            throw new IllegalArgumentException(setting + " must be from 1 to " + MOST_THREADS + ", but is " + count);
        }
        return count;
    }

    public static SchedulerConfig defaults() {
        return new SchedulerConfig(
                Runtime.getRuntime().availableProcessors(), 4096, 256, 256, Duration.ofMillis(500), false);
    }

    /** The threads that run fibers. The default is one for each processor. */
    public int carriers() {
        return carriers;
    }

    /** How many fibers may wait pinned at once; a wait beyond that throws. The default is 4,096. */
    public int maxPinned() {
        return maxPinned;
    }

    /** How many threads may stand in for carriers that are stuck computing or blocked. The default is 256. */
    public int maxSpares() {
        return maxSpares;
    }

    /** How many calls {@link Fiber#blocking} runs at once; the others queue. The default is 256. */
    public int maxBlocking() {
        return maxBlocking;
    }

    /** How long a fiber may hold a carrier without waiting before it is reported. The default is 500 ms. */
    public Duration stuckWarning() {
        return stuckWarning;
    }

    /**
     * Whether a wait that would pin throws {@link IllegalStateException} instead, which suits tests. A wait inside
     * {@link Fiber#pinned} never does. The default is false.
     */
    public boolean failOnPin() {
        return failOnPin;
    }

    public SchedulerConfig withCarriers(int carriers) {
        return new SchedulerConfig(carriers, maxPinned, maxSpares, maxBlocking, stuckWarning, failOnPin);
    }

    public SchedulerConfig withMaxPinned(int maxPinned) {
        return new SchedulerConfig(carriers, maxPinned, maxSpares, maxBlocking, stuckWarning, failOnPin);
    }

    public SchedulerConfig withMaxSpares(int maxSpares) {
        return new SchedulerConfig(carriers, maxPinned, maxSpares, maxBlocking, stuckWarning, failOnPin);
    }

    public SchedulerConfig withMaxBlocking(int maxBlocking) {
        return new SchedulerConfig(carriers, maxPinned, maxSpares, maxBlocking, stuckWarning, failOnPin);
    }

    public SchedulerConfig withStuckWarning(Duration stuckWarning) {
        return new SchedulerConfig(carriers, maxPinned, maxSpares, maxBlocking, stuckWarning, failOnPin);
    }

    public SchedulerConfig withFailOnPin(boolean failOnPin) {
        return new SchedulerConfig(carriers, maxPinned, maxSpares, maxBlocking, stuckWarning, failOnPin);
    }
}
