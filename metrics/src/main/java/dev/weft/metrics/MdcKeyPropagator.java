package dev.weft.metrics;

import dev.weft.actor.ContextPropagator;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** One entry of the MDC. As a string it crosses to other nodes. */
record MdcKeyPropagator(String key) implements ContextPropagator<String> {
    @Override
    public @Nullable String capture() {
        return MDC.get(key);
    }

    @Override
    public void restore(@Nullable String value) {
        if (value == null) {
            MDC.remove(key);
        } else {
            MDC.put(key, value);
        }
    }
}
