package dev.weft.fiber.internal;

/**
 * Tells from the time that yields take whether other threads want the processors. Beside a thread that never yields, a
 * yield loses a whole time slice, which no wake-up can cut short. A lone loss is put down to a collection or the like.
 * While they recur, each doubles the pause in which waits had better sleep. All times are of {@link System#nanoTime()}.
 */
final class Crowding {
    static final long SLICE = 1_000_000;
    static final long LONGEST_PAUSE = 1_000_000_000;

    /** A loss is a lone one if it follows this much time in quick yields. */
    static final long CALM = 10 * SLICE;

    /** Since the latest loss, up to {@link #CALM}. A race may lose an update, which misjudges one loss. */
    private volatile long quick = CALM;

    private volatile long until;
    private long pause;

    Crowding(long now) {
        until = now;
    }

    boolean isCrowded(long now) {
        return now - until < 0;
    }

    void onYield(long began, long ended) {
        long before = quick;
        if (ended - began > SLICE) {
            onLoss(began, ended);
        } else if (before < CALM) {
            quick = before + (ended - began);
        }
    }

    private synchronized void onLoss(long began, long ended) {
        if (!isCrowded(began)) { // or else another thread has counted this stall
            pause = quick < CALM ? Math.min(2 * pause + (ended - began), LONGEST_PAUSE) : 0;
            quick = 0;
            until = ended + pause;
        }
    }
}
