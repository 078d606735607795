package dev.weft.bench.scale;

import dev.weft.actor.ActorSystem;
import java.util.Locale;
import java.util.Map;

/** What there can be many of, and how many are usual. */
enum Subject {
    ACTORS(1_000_000),
    BACKLOG(1_000_000),
    TIMERS(100_000),
    WATCHERS(100_000),
    STATIC_CHILDREN(100_000),
    ADDED_CHILDREN(100_000),
    DYNAMIC_CHILDREN(100_000);

    final int usualSize;

    Subject(int usualSize) {
        this.usualSize = usualSize;
    }

    /** Returns the cost of a unit in each step, on a system of its own. Throws if a result is wrong. */
    Map<String, Double> measure(int size) throws Exception {
        Meter meter = new Meter(size);
        try (ActorSystem system = ActorSystem.create("scale")) {
            switch (this) {
                case ACTORS -> Crowds.actors(system, size, meter);
                case WATCHERS -> Crowds.watchers(system, size, meter);
                case BACKLOG -> Hoards.backlog(system, size, meter);
                case TIMERS -> Hoards.timers(system, size, meter);
                case STATIC_CHILDREN -> new Family(system, size, meter).inSpec();
                case ADDED_CHILDREN -> new Family(system, size, meter).added();
                case DYNAMIC_CHILDREN -> new Family(system, size, meter).dynamic();
            }
        }
        return meter.costs();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
