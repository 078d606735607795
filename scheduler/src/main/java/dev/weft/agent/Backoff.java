package dev.weft.agent;

import dev.weft.fiber.internal.Waits;

/** Spins, then yields, then sleeps for doubling times. */
final class Backoff implements IdleStrategy {
    private final int spins;
    private final long spinsAndYields;
    private final long minPark;
    private final long maxPark;

    private long pauses;
    private long park;

    Backoff(int spins, int yields, long minPark, long maxPark) {
        if (spins < 0 || yields < 0) {
            throw new IllegalArgumentException(
                    "A backoff's spins and yields cannot be negative, but are " + spins + " and " + yields);
        }
        if (maxPark < Sleeping.positive("A backoff's minPark", minPark, "ns")) {
            throw new IllegalArgumentException(
                    "A backoff's maxPark of " + maxPark + " ns is below its minPark of " + minPark + " ns");
        }
        this.spins = spins;
        this.spinsAndYields = (long) spins + yields;
        this.minPark = minPark;
        this.maxPark = maxPark;
        this.park = minPark;
    }

    @Override
    public void idle() {
        long earlier = pauses++;
        if (earlier < spins) {
            Thread.onSpinWait();
        } else if (earlier < spinsAndYields) {
            Restless.YIELDING.idle();
        } else {
            Waits.pause(park);
            park = park > maxPark / 2 ? maxPark : 2 * park;
        }
    }

    @Override
    public void reset() {
        if (pauses != 0) { // a busy cycle then writes nothing, to a cache line that others may be reading
            pauses = 0;
            park = minPark;
        }
    }
}
