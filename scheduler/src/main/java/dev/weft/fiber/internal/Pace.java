package dev.weft.fiber.internal;

import org.jspecify.annotations.Nullable;

/** Tells whether a carrier's recent turns were so short that moving one to another core would cost more than running it. */
final class Pace {
    private static final int TURNS = 256;
    private static final long SHORT_TURN_NANOS = 1_000;

    private boolean brisk;
    private int turnsBefore;
    private long since = System.nanoTime();
    private @Nullable Tick resumedIn;

    boolean isBrisk() {
        return brisk;
    }

    /** Reads the clock only once in many turns. */
    void reviewIfDue(int turns) {
        if (Integer.compareUnsigned(turns - turnsBefore, TURNS) >= 0) {
            review(turns);
        }
    }

    /** For a carrier that may have been idle. Within one tick it cannot have been for long, which spares reading the clock. */
    void reviewAfterPause(int turns, @Nullable Tick now) {
        if (brisk && (now == null || now != resumedIn)) {
            resumedIn = now;
            review(turns);
        }
    }

    void review(int turns) {
        long now = System.nanoTime();
        int taken = turns - turnsBefore;
        if (taken >= TURNS || now - since >= TURNS * SHORT_TURN_NANOS) {
            brisk = now - since < taken * SHORT_TURN_NANOS;
            turnsBefore = turns;
            since = now;
        }
    }
}
