package dev.weft.cluster;

import dev.weft.actor.Actor;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Log;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Restart;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link EntitySpec} or a {@link SingletonSpec} says. A singleton is one shard with one key, its name.
 *
 * @param idle null for never
 */
record Kind<M>(
        String name,
        Class<M> messages,
        Function<Lease, ? extends Actor<M, ?>> factory,
        boolean singleton,
        int shards,
        @Nullable String role,
        @Nullable Duration idle,
        int buffer,
        Duration handOver,
        Function<ChildSpec<M>, ChildSpec<M>> supervision) {
    static final int MOST_SHARDS = 65_536;

    private static final Duration SHUTDOWN = Duration.ofSeconds(20);
    private static final Duration HAND_OVER = Duration.ofMinutes(1);

    Kind {
        Tokens.checkName(name);
        Objects.requireNonNull(messages, "messages");
        Objects.requireNonNull(factory, "factory");
        if (shards < 1 || shards > MOST_SHARDS) {
            throw new IllegalArgumentException("shards must be from 1 to " + MOST_SHARDS + ", but is " + shards);
        } else if (buffer < 1) {
            throw new IllegalArgumentException("maxBuffered must be at least 1, but is " + buffer);
        } else if (idle != null && idle.compareTo(Duration.ofMillis(1)) < 0) {
            throw new IllegalArgumentException("idleTimeout must be at least 1 ms, but is " + idle);
        } else if (handOver.compareTo(Duration.ofMillis(1)) < 0) {
            throw new IllegalArgumentException("handOverTimeout must be at least 1 ms, but is " + handOver);
        }
    }

    static <M> Kind<M> of(
            String name, Class<M> messages, Function<Lease, ? extends Actor<M, ?>> factory, boolean singleton) {
        Duration idle = singleton ? null : Duration.ofMinutes(2);
        return new Kind<>(
                name, messages, factory, singleton, singleton ? 1 : 128, null, idle, 4_096, HAND_OVER, spec -> spec);
    }

    Kind<M> withShards(int count) {
        return new Kind<>(name, messages, factory, singleton, count, role, idle, buffer, handOver, supervision);
    }

    Kind<M> withRole(String needed) {
        return new Kind<>(
                name,
                messages,
                factory,
                singleton,
                shards,
                Tokens.checkName(needed),
                idle,
                buffer,
                handOver,
                supervision);
    }

    Kind<M> withIdle(@Nullable Duration time) {
        return new Kind<>(name, messages, factory, singleton, shards, role, time, buffer, handOver, supervision);
    }

    Kind<M> withBuffer(int size) {
        return new Kind<>(name, messages, factory, singleton, shards, role, idle, size, handOver, supervision);
    }

    Kind<M> withHandOver(Duration time) {
        return new Kind<>(name, messages, factory, singleton, shards, role, idle, buffer, time, supervision);
    }

    Kind<M> withSupervision(UnaryOperator<ChildSpec<M>> change) {
        var both = supervision.andThen(Objects.requireNonNull(change, "change"));
        return new Kind<>(name, messages, factory, singleton, shards, role, idle, buffer, handOver, both);
    }

    /** Part of the layout. The language fixes the hash of a string, and Murmur3's finaliser spreads keys that are alike. */
    int shardOf(String key) {
        int hash = key.hashCode();
        hash = (hash ^ hash >>> 16) * 0x85ebca6b;
        hash = (hash ^ hash >>> 13) * 0xc2b2ae35;
        return Integer.remainderUnsigned(hash ^ hash >>> 16, shards);
    }

    /** It retries for ever, so that one key's crashes never take down the others of its shard. */
    ChildSpec<M> childFor(Lease lease) {
        Supplier<Actor<M, ?>> supplier = new Supplier<>() {
            @Override
            @Suspendable
            public Actor<M, ?> get() {
                return factory.apply(lease);
            }
        };
        return supervision.apply(ChildSpec.of(Tokens.label(lease.key()), supplier)
                .restart(singleton ? Restart.PERMANENT : Restart.TRANSIENT)
                .backoff(Duration.ofMillis(10), Duration.ofSeconds(5))
                .retryForever()
                .shutdown(SHUTDOWN));
    }

    @Override
    public String toString() {
        return (singleton ? "singleton " : "entities ") + Log.quote(name);
    }
}
