package dev.weft.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** What one binding has put in a registry. A meter that comes after the close is removed at once. Safe to share. */
final class Meters {
    private final MeterRegistry registry;
    private final List<Meter> registered = new ArrayList<>();
    private boolean closed;

    Meters(MeterRegistry registry) {
        this.registry = registry;
    }

    void add(Figure<?> figure, Tags tags, LongSupplier value) {
        // A registry holds a meter's object weakly, and its function strongly.
        keep(
                figure.isTotal()
                        ? FunctionCounter.builder(figure.name(), value, same -> (double) value.getAsLong())
                                .description(figure.description())
                                .baseUnit(figure.unit())
                                .tags(tags.and(figure.tags()))
                                .register(registry)
                        : Gauge.builder(figure.name(), value::getAsLong)
                                .description(figure.description())
                                .baseUnit(figure.unit())
                                .tags(tags.and(figure.tags()))
                                .register(registry));
    }

    Timer timer(String name, String description, Tags tags) {
        Timer timer = Timer.builder(name).description(description).tags(tags).register(registry);
        keep(timer);
        return timer;
    }

    private synchronized void keep(Meter meter) {
        if (closed) {
            registry.remove(meter);
        } else {
            registered.add(meter);
        }
    }

    synchronized void close() {
        closed = true;
        registered.forEach(registry::remove);
        registered.clear();
    }
}
