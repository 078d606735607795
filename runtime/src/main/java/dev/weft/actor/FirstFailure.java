package dev.weft.actor;

import dev.weft.fiber.internal.Log;
import java.util.concurrent.atomic.AtomicBoolean;

/** Logs the first thing that a listener or another guest of a system throws, and nothing after. Safe to share. */
final class FirstFailure {
    private final String guest;
    private final AtomicBoolean logged = new AtomicBoolean();

    FirstFailure(String guest) {
        this.guest = guest;
    }

    void report(Throwable thrown) {
        if (!logged.getAndSet(true)) {
            Log.ACTORS.warn(guest + " failed. Its later failures are not logged", thrown);
        }
    }
}
