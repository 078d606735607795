package dev.weft.agent;

import dev.weft.fiber.internal.Waits;

/** Sleeps for a fixed time. */
record Sleeping(long nanos) implements IdleStrategy {
    static long positive(String what, long time, String unit) {
        if (time <= 0) {
            throw new IllegalArgumentException(what + " must be positive, but is " + time + " " + unit);
        }
        return time;
    }

    @Override
    public void idle() {
        Waits.pause(nanos);
    }
}
