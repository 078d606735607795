package dev.weft.fiber.internal;

import org.jspecify.annotations.Nullable;

/**
 * What a parked task waits for. Whoever makes it ready does so with a volatile write and then calls {@link Task#wake};
 * the task goes idle, passes a fence and then calls {@link #isReady()}. So one of them sees the other.
 */
public interface Blocker {
    /** Reads the cause with volatile reads. May be called from any thread, even while the task runs. */
    boolean isReady();

    /** Whether a wake-up for the other is one for this too. May be called from any thread, even after the wait. */
    default boolean includes(Blocker other) {
        return false;
    }

    /** The one task that has to move for this wait to succeed, if there is one. */
    default @Nullable Task awaited() {
        return null;
    }

    /** A few words for a report, such as "a message". */
    String describe();
}
