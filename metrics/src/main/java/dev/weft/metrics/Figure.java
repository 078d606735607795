package dev.weft.metrics;

import io.micrometer.core.instrument.Tags;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A kind of meter, and where in a part of the statistics its value is. */
record Figure<T>(
        String name,
        boolean isTotal,
        String description,
        @Nullable String unit,
        Tags tags,
        ToLongFunction<T> value) {
    static <T> Figure<T> gauge(String name, String description, ToLongFunction<T> value) {
        return new Figure<>(name, false, description, null, Tags.empty(), value);
    }

    static <T> Figure<T> counter(String name, String description, ToLongFunction<T> value) {
        return new Figure<>(name, true, description, null, Tags.empty(), value);
    }

    Figure<T> in(String baseUnit) {
        return new Figure<>(name, isTotal, description, baseUnit, tags, value);
    }

    Figure<T> tagged(String key, String text) {
        return new Figure<>(name, isTotal, description, unit, tags.and(key, text), value);
    }
}
