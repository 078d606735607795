package dev.weft.metrics;

import dev.weft.actor.ContextPropagator;
import io.micrometer.tracing.TraceContext;
import io.micrometer.tracing.Tracer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The current span as a W3C {@code traceparent}, for other nodes. It follows a {@link SpanPropagator}, which leaves it nothing
 * to do within one JVM. Micrometer's {@code Propagator} would not serve: it cannot read a parent without starting a span.
 */
record TraceparentPropagator(Tracer tracer) implements ContextPropagator<String> {
    private static final int TRACE_ID_DIGITS = 32;
    private static final Pattern FORMAT =
            Pattern.compile("00-(?!0{32})([0-9a-f]{32})-(?!0{16})([0-9a-f]{16})-([0-9a-f]{2})");

    @Override
    public @Nullable String capture() {
        TraceContext context = tracer.currentTraceContext().context();
        if (context == null || context.traceId().isEmpty()) {
            return null;
        }
        String traceId = context.traceId();
        return "00-" + "0".repeat(TRACE_ID_DIGITS - traceId.length()) + traceId + "-" + context.spanId()
                + (Boolean.TRUE.equals(context.sampled()) ? "-01" : "-00");
    }

    @Override
    public void restore(@Nullable String traceparent) {
        if (traceparent == null || traceparent.equals(capture())) {
            return;
        }
        Matcher parts = FORMAT.matcher(traceparent);
        if (!parts.matches()) {
            throw new IllegalArgumentException("another node has sent a traceparent that is not in the W3C format");
        }
        tracer.currentTraceContext()
                .maybeScope(tracer.traceContextBuilder()
                        .traceId(parts.group(1))
                        .spanId(parts.group(2))
                        .sampled(Integer.parseInt(parts.group(3), 16) % 2 == 1)
                        .build());
    }
}
