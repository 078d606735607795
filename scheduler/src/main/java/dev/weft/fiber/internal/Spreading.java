package dev.weft.fiber.internal;

/**
 * When a carrier with short turns tries giving some to another. Fibers that are independent keep the other carrier busy.
 * Those that all talk to each other gather on one again within a time slice, having run slower meanwhile; so each such
 * try doubles the pause before the next. For that carrier alone.
 */
final class Spreading {
    private static final int LONGEST_PAUSE = 31;

    private final int useful;

    // In time slices.
    private int pause;
    private int pauseLeft;

    /** How many carriers were busy at the latest try, until that has been judged. */
    private int busyBefore;

    /** @param useful how many carriers can be busy without taking processors from each other */
    Spreading(int useful) {
        this.useful = useful;
    }

    /** For the end of a time slice in which there is work to give. The count includes the caller. */
    boolean isDue(int busy) {
        if (busyBefore > 0) {
            pause = busy > busyBefore ? 0 : Math.min(2 * pause + 1, LONGEST_PAUSE);
            pauseLeft = pause;
            busyBefore = 0;
        }
        if (pauseLeft > 0) {
            pauseLeft--;
        } else if (busy < useful) {
            busyBefore = busy;
        }
        return busyBefore > 0;
    }
}
