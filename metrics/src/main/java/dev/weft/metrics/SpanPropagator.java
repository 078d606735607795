package dev.weft.metrics;

import dev.weft.actor.ContextPropagator;
import io.micrometer.tracing.TraceContext;
import io.micrometer.tracing.Tracer;
import org.jspecify.annotations.Nullable;

/** A tracer's current span, whether an observation has made it so or not. */
record SpanPropagator(Tracer tracer) implements ContextPropagator<TraceContext> {
    @Override
    public @Nullable TraceContext capture() {
        return tracer.currentTraceContext().context();
    }

    /** A scope is only the memory of the value before, so it need not be closed: the next restore replaces the value. */
    @Override
    public void restore(@Nullable TraceContext context) {
        tracer.currentTraceContext().maybeScope(context);
    }
}
