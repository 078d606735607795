package dev.weft.supervision;

import dev.weft.fiber.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link Spec}. They change only inside {@link #with}, before a spec's final field publishes them. */
final class Terms {
    static final Duration UNLIMITED = Duration.ofSeconds(Long.MAX_VALUE);

    String name;
    Duration shutdown;
    Restart restart = Restart.PERMANENT;
    boolean significant;
    boolean retryForever;
    Backoff backoff = Backoff.NONE;
    List<Consumer<SupervisionEvent>> listeners = List.of();

    @Nullable
    Scheduler scheduler;

    // For a supervisor.
    Intensity intensity = Intensity.DEFAULT;
    boolean closesSystem = true;

    Terms(String name, Duration shutdown) {
        this.name = checkedName(name);
        this.shutdown = shutdown;
    }

    static String checkedName(String name) {
        if (Objects.requireNonNull(name, "the name of a child or supervisor must not be null")
                .isEmpty()) {
            throw new IllegalArgumentException("the name of a child or supervisor must not be empty");
        }
        return name;
    }

    Terms with(Change change) {
        Terms copy = new Terms(name, shutdown);
        copy.restart = restart;
        copy.significant = significant;
        copy.retryForever = retryForever;
        copy.backoff = backoff;
        copy.listeners = listeners;
        copy.scheduler = scheduler;
        copy.intensity = intensity;
        copy.closesSystem = closesSystem;
        change.makeIn(copy);
        return copy;
    }

    /** The weaver would take a {@code Consumer} for something that may wait, and warn of specs in static fields. */
    interface Change {
        void makeIn(Terms copy);
    }
}
