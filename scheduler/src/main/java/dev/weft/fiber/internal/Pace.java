package dev.weft.fiber.internal;

/** Tells whether a carrier's recent turns were so short that moving one to another core would cost more than running it. */
final class Pace {
    private static final int TURNS = 256;
    private static final long SHORT_TURN_NANOS = 1_000;

    private boolean brisk;
    private int turnsBefore;
    private long since = System.nanoTime();

    boolean isBrisk() {
        return brisk;
    }

    /** Reads the clock only once in many turns. */
    void reviewIfDue(int turns) {
        if (Integer.compareUnsigned(turns - turnsBefore, TURNS) >= 0) {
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
