package dev.weft.metrics;

import dev.weft.actor.ActorSystem;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * Shows a system's {@linkplain ActorSystem#statistics() statistics} as Micrometer meters, and times a share of its messages.
 * It has no thread: the statistics are read when a meter is, and one reading serves all meters for a while. Safe to share
 * between threads.
 */
public final class WeftMetrics implements MeterBinder, AutoCloseable {
    record Settings(int maxNames, int maxPeers, int sampleOneIn, long maxAgeNanos) {}

    private final ActorSystem system;
    private final Settings settings;
    private final IdentityHashMap<MeterRegistry, Binding> bindings = new IdentityHashMap<>();
    private boolean closed;

    /** With the default settings. */
    public WeftMetrics(ActorSystem system) {
        this(builder(system));
    }

    private WeftMetrics(Builder builder) {
        system = builder.system;
        settings = new Settings(builder.maxNames, builder.maxPeers, builder.sampleOneIn, builder.maxAgeNanos);
    }

    /** The settings of a binder for a system. */
    public static Builder builder(ActorSystem system) {
        return new Builder(Objects.requireNonNull(system, "system"));
    }

    /**
     * Registers the meters and starts sampling, unless this is bound to that registry already.
     *
     * @throws IllegalStateException if this is closed, or the registry has the meters of a system of the same name
     */
    @Override
    public synchronized void bindTo(MeterRegistry registry) {
        Objects.requireNonNull(registry, "registry");
        if (closed) {
            throw new IllegalStateException("the meters of " + system + " are closed");
        }
        bindings.computeIfAbsent(registry, absent -> Binding.start(system, registry, settings));
    }

    /** Stops sampling, and removes the meters from every registry. The system stays open. */
    @Override
    public synchronized void close() {
        closed = true;
        bindings.values().forEach(Binding::close);
        bindings.clear();
    }

    /**
     * The settings of a binder. A value out of range is refused with an {@link IllegalArgumentException}. Not safe to
     * share between threads.
     */
    public static final class Builder {
        private final ActorSystem system;
        private int maxNames = 100;
        private int maxPeers = 100;
        private int sampleOneIn = 1_024;
        private long maxAgeNanos = TimeUnit.SECONDS.toNanos(1);

        private Builder(ActorSystem system) {
            this.system = system;
        }

        /** How many names of actors get a tag value of their own, 100 by default. The rest are summed as {@code other}. */
        public Builder maxNames(int count) {
            maxNames = atLeast(0, count, "maxNames");
            return this;
        }

        /** How many other nodes get a tag value of their own, 100 by default. The rest are summed as {@code other}. */
        public Builder maxPeers(int count) {
            maxPeers = atLeast(0, count, "maxPeers");
            return this;
        }

        /** Times one message in so many, chosen at random; one in 1,024 by default. */
        public Builder sampleOneIn(int messages) {
            sampleOneIn = atLeast(1, messages, "sampleOneIn");
            return this;
        }

        /**
         * How long one reading of the statistics serves the meters, by the registry's clock; 1 s by default. It should outlast
         * a scrape, since each reading looks at every actor.
         */
        public Builder maxAge(Duration age) {
            if (age.isNegative() || age.isZero()) {
                throw new IllegalArgumentException("maxAge must be positive, but is " + age);
            }
            maxAgeNanos = TimeUnit.NANOSECONDS.convert(age);
            return this;
        }

        /** A binder that is not yet bound. */
        public WeftMetrics build() {
            return new WeftMetrics(this);
        }

        private static int atLeast(int least, int value, String setting) {
            if (value < least) {
                throw new IllegalArgumentException(setting + " must be at least " + least + ", but is " + value);
            }
            return value;
        }
    }
}
