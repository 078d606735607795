package dev.weft.fiber.internal;

import java.util.function.BooleanSupplier;

/** Short waits that keep the thread running. */
public final class Spin {
    private static final int SPINS = 128;
    private static final int SPINS_PER_CLOCK_READ = 32;

    /** About what it costs to put a thread to sleep and wake it again. */
    private static final long BRIEF_NANOS = Runtime.getRuntime().availableProcessors() > 1 ? 20_000 : 0;

    /** About a round trip to another JVM that is near and awake. */
    private static final long ROUND_TRIP_NANOS = 100_000;

    private static final Crowding CROWDING = new Crowding(System.nanoTime());

    private Spin() {}

    /** Waits a moment for a condition that is likely to come true soon, before the caller sleeps for it. */
    static boolean briefly(BooleanSupplier condition) {
        long began = System.nanoTime();
        for (int spins = 0; !condition.getAsBoolean(); spins++) {
            if (spins % SPINS_PER_CLOCK_READ == 0 && System.nanoTime() - began >= BRIEF_NANOS) {
                return false;
            }
            Thread.onSpinWait();
        }
        return true;
    }

    /** The same, for a caller whose condition another thread has yet to bring about, perhaps on this processor. */
    public static boolean givingWay(BooleanSupplier condition) {
        for (long began = System.nanoTime(); !condition.getAsBoolean(); ) {
            if (!tryGiveWay(began)) {
                return false;
            }
        }
        return true;
    }

    /** One step of such a wait, which began at that {@link System#nanoTime()}. False if it is time to sleep. */
    @SuppressWarnings("ThreadPriorityCheck")
    public static boolean tryGiveWay(long began) {
        long before = System.nanoTime();
        if (before - began >= ROUND_TRIP_NANOS || CROWDING.isCrowded(before)) {
            return false;
        }
        Thread.yield();
        CROWDING.onYield(before, System.nanoTime());
        return true;
    }

    /**
     * Stands back after losing a race for a cache line. The winner then gets a run of updates with the line in its own
     * cache, which is several times faster than taking turns.
     */
    public static void standBack() {
        for (int i = 0; i < SPINS / 2; i++) {
            Thread.onSpinWait();
        }
    }

    /** One pause while another thread finishes a short step. It soon gives way, in case that one has lost its processor. */
    @SuppressWarnings("ThreadPriorityCheck")
    public static void pause(int attempt) {
        if (attempt >= 0 && attempt < SPINS) {
            Thread.onSpinWait();
        } else {
            Thread.yield();
        }
    }
}
