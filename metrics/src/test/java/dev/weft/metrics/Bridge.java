package dev.weft.metrics;

import brave.Tracing;
import brave.baggage.BaggageField;
import brave.baggage.BaggagePropagation;
import brave.baggage.BaggagePropagationConfig.SingleBaggageField;
import brave.context.slf4j.MDCScopeDecorator;
import brave.handler.MutableSpan;
import brave.handler.SpanHandler;
import brave.propagation.B3Propagation;
import brave.propagation.ThreadLocalCurrentTraceContext;
import brave.propagation.TraceContext;
import io.micrometer.tracing.Tracer;
import io.micrometer.tracing.brave.bridge.BraveBaggageManager;
import io.micrometer.tracing.brave.bridge.BraveCurrentTraceContext;
import io.micrometer.tracing.brave.bridge.BraveTracer;
import io.micrometer.tracing.otel.bridge.OtelBaggageManager;
import io.micrometer.tracing.otel.bridge.OtelCurrentTraceContext;
import io.micrometer.tracing.otel.bridge.OtelTracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SpanProcessor;
import java.util.Collection;
import java.util.List;

/** The real tracers, each reporting its finished spans. */
enum Bridge {
    BRAVE {
        @Override
        Tracer tracer(Collection<Finished> spans) {
            Tracing tracing = Tracing.newBuilder()
                    .propagationFactory(BaggagePropagation.newFactoryBuilder(B3Propagation.FACTORY)
                            .add(SingleBaggageField.local(BaggageField.create("plan")))
                            .build())
                    .currentTraceContext(ThreadLocalCurrentTraceContext.newBuilder()
                            .addScopeDecorator(MDCScopeDecorator.get())
                            .build())
                    .addSpanHandler(new SpanHandler() {
                        @Override
                        public boolean end(TraceContext context, MutableSpan span, Cause cause) {
                            return spans.add(new Finished(span.name(), span.traceId(), span.id(), span.parentId()));
                        }
                    })
                    .build();
            return new BraveTracer(
                    tracing.tracer(),
                    new BraveCurrentTraceContext(tracing.currentTraceContext()),
                    new BraveBaggageManager());
        }
    },
    OPEN_TELEMETRY {
        @Override
        Tracer tracer(Collection<Finished> spans) {
            SpanProcessor processor = new SpanProcessor() {
                @Override
                public void onStart(Context parent, ReadWriteSpan span) {}

                @Override
                public boolean isStartRequired() {
                    return false;
                }

                @Override
                public void onEnd(ReadableSpan span) {
                    var own = span.getSpanContext();
                    String parent = span.getParentSpanContext().getSpanId();
                    spans.add(new Finished(span.getName(), own.getTraceId(), own.getSpanId(), parent));
                }

                @Override
                public boolean isEndRequired() {
                    return true;
                }
            };
            SdkTracerProvider provider =
                    SdkTracerProvider.builder().addSpanProcessor(processor).build();
            OtelCurrentTraceContext current = new OtelCurrentTraceContext();
            return new OtelTracer(
                    provider.get("test"), current, event -> {}, new OtelBaggageManager(current, List.of(), List.of()));
        }
    };

    record Finished(String name, String trace, String id, String parent) {}

    abstract Tracer tracer(Collection<Finished> spans);
}
