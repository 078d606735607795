package dev.weft.supervision;

import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Log;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a supervisor treats a child, be that a worker or another supervisor. */
record Terms(
        String name,
        Restart restart,
        Duration shutdown,
        @Nullable Scheduler scheduler) {
    static final Duration UNLIMITED = Duration.ofSeconds(Long.MAX_VALUE);

    Terms {
        Objects.requireNonNull(name, "the name of a child or supervisor must not be null");
        Objects.requireNonNull(restart, "restart");
        if (name.isEmpty()) {
            throw new IllegalArgumentException("the name of a child or supervisor must not be empty");
        }
        if (shutdown.isNegative()) {
            throw new IllegalArgumentException(
                    "the shutdown time of " + Log.quote(name) + " must not be negative, but is " + shutdown);
        }
    }

    Terms withRestart(Restart changed) {
        return new Terms(name, changed, shutdown, scheduler);
    }

    Terms withShutdown(Duration changed) {
        return new Terms(name, restart, changed, scheduler);
    }

    Terms withScheduler(Scheduler changed) {
        return new Terms(name, restart, shutdown, Objects.requireNonNull(changed, "scheduler"));
    }
}
