package dev.weft.metrics;

import dev.weft.actor.ContextPropagator;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ThreadLocalAccessor;
import io.micrometer.observation.contextpropagation.ObservationThreadLocalAccessor;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The thread locals that a registry has accessors for, by key, except those that open a scope for each value. */
record AccessorPropagator(ContextRegistry registry) implements ContextPropagator<Map<Object, Object>> {
    @Override
    public @Nullable Map<Object, Object> capture() {
        Map<Object, Object> values = new HashMap<>();
        for (ThreadLocalAccessor<?> accessor : registry.getThreadLocalAccessors()) {
            Object value = opensScopes(accessor) ? null : accessor.getValue();
            if (value != null) {
                values.put(accessor.key(), value);
            }
        }
        return values.isEmpty() ? null : values;
    }

    @Override
    public void restore(@Nullable Map<Object, Object> values) {
        for (ThreadLocalAccessor<?> accessor : registry.getThreadLocalAccessors()) {
            if (!opensScopes(accessor)) {
                set(accessor, values == null ? null : values.get(accessor.key()));
            }
        }
    }

    @Override
    public Map<Object, Object> merge(@Nullable Map<Object, Object> own, Map<Object, Object> sent) {
        if (own == null) {
            return sent;
        }
        Map<Object, Object> both = new HashMap<>(own);
        both.putAll(sent);
        return both;
    }

    @SuppressWarnings("unchecked") // an accessor is given back only its own values
    private static <V> void set(ThreadLocalAccessor<V> accessor, @Nullable Object value) {
        if (value == null) {
            accessor.setValue();
        } else {
            accessor.setValue((V) value);
        }
    }

    private static boolean opensScopes(ThreadLocalAccessor<?> accessor) {
        return accessor.key() instanceof String key
                && (key.equals(ObservationThreadLocalAccessor.KEY) || key.startsWith("micrometer.tracing"));
    }
}
