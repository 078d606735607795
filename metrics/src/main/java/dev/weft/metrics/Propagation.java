package dev.weft.metrics;

import dev.weft.actor.ActorSystem;
import io.micrometer.context.ContextRegistry;
import io.micrometer.tracing.Tracer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the logging and tracing context that follows a system's messages and actors. Each choice needs only its own library.
 * Not safe to share between threads.
 *
 * @see dev.weft.actor.ContextPropagator
 */
public final class Propagation {
    /** The key under which the MDC has the running actor's path. */
    public static final String ACTOR_KEY = "actor";

    private final Set<String> remoteKeys = new LinkedHashSet<>();
    private boolean mdc;
    private @Nullable ContextRegistry registry;
    private @Nullable Tracer tracer;

    /** With nothing chosen. */
    public Propagation() {}

    /**
     * SLF4J's MDC: the sender's entries over the actor's own, and the actor's path under {@link #ACTOR_KEY}.
     *
     * @param remoteKeys the entries that also cross to and from other nodes, where both name them
     * @throws IllegalArgumentException if one of them is {@link #ACTOR_KEY}
     */
    public Propagation mdc(String... remoteKeys) {
        List<String> keys = List.of(remoteKeys);
        if (keys.contains(ACTOR_KEY)) {
            throw new IllegalArgumentException("the MDC key \"" + ACTOR_KEY
                    + "\" holds the receiver's own path, so it cannot come from another node");
        }
        mdc = true;
        this.remoteKeys.addAll(keys);
        return this;
    }

    /**
     * Micrometer's context propagation: the current observation, and the thread locals that a registry has accessors for.
     * Their {@code setValue} must replace the value, since no {@code restore} follows. Those of Micrometer Tracing do not,
     * and are left to {@link #traces}.
     */
    public Propagation threadLocals(ContextRegistry registry) {
        this.registry = Objects.requireNonNull(registry, "registry");
        return this;
    }

    /** The current observation and the tracer's current span. The span crosses to other nodes as a W3C {@code traceparent}. */
    public Propagation traces(Tracer tracer) {
        this.tracer = Objects.requireNonNull(tracer, "tracer");
        return this;
    }

    /**
     * Adds the propagators, and gives the builder back.
     *
     * @throws IllegalArgumentException if it has them already
     */
    public ActorSystem.Builder addTo(ActorSystem.Builder builder) {
        // Scopes move the span, and spans write to the MDC. So each comes after what disturbs it, and a span from
        // another node comes last, to be in the MDC too.
        if (registry != null) {
            builder.propagate("thread-locals", new AccessorPropagator(registry));
        }
        if (registry != null || tracer != null) {
            builder.propagate("observation", new ObservationPropagator());
        }
        if (tracer != null) {
            builder.propagate("span", new SpanPropagator(tracer));
        }
        if (mdc) {
            builder.propagate("mdc", new MdcPropagator());
            remoteKeys.forEach(key -> builder.propagate("mdc." + key, new MdcKeyPropagator(key)));
        }
        if (tracer != null) {
            builder.propagate("traceparent", new TraceparentPropagator(tracer));
        }
        return builder;
    }
}
