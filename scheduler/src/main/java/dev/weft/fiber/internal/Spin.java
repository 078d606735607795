package dev.weft.fiber.internal;

/** Waits for another thread to finish a step of a few instructions. */
public final class Spin {
    private static final int SPINS = 128;

    private Spin() {}

    /** One pause of such a wait. After a while it gives way, in case the other thread has lost its processor. */
    @SuppressWarnings("ThreadPriorityCheck")
    public static void pause(int attempt) {
        if (attempt >= 0 && attempt < SPINS) {
            Thread.onSpinWait();
        } else {
            Thread.yield();
        }
    }
}
