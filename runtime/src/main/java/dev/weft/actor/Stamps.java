package dev.weft.actor;

import dev.weft.actor.internal.Sampler;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stamps the messages of a system that has propagators or samplers. Immutable: a new sampler makes a new one. */
final class Stamps {
    private record Taker(Sampler sampler, int oneIn, FirstFailure failure) {}

    private final LocalSystem system;
    private final Propagators propagators;
    private final boolean propagates;
    private final List<Taker> takers;

    /** That of the keenest sampler, as a share of the non-negative ints. Zero without any. */
    private final long chance;

    private Stamps(LocalSystem system, List<Taker> takers) {
        this.system = system;
        this.takers = takers;
        propagators = system.propagators;
        propagates = !propagators.isEmpty();
        chance = takers.stream()
                .mapToLong(taker -> (1L << 31) / taker.oneIn)
                .max()
                .orElse(0);
    }

    /** Null if there is nothing to stamp, as in the two that follow. */
    static @Nullable Stamps of(LocalSystem system) {
        return of(system, Stream.empty());
    }

    static @Nullable Stamps with(LocalSystem system, Sampler sampler, int oneIn) {
        Taker taker = new Taker(sampler, oneIn, new FirstFailure("A meter of " + system));
        return of(system, Stream.concat(takersOf(system), Stream.of(taker)));
    }

    static @Nullable Stamps without(LocalSystem system, Sampler sampler) {
        return of(system, takersOf(system).filter(taker -> taker.sampler != sampler));
    }

    private static Stream<Taker> takersOf(LocalSystem system) {
        return Stream.ofNullable(system.stamps).flatMap(present -> present.takers.stream());
    }

    private static @Nullable Stamps of(LocalSystem system, Stream<Taker> takers) {
        Stamps stamps = new Stamps(system, takers.toList());
        return stamps.propagates || stamps.chance > 0 ? stamps : null;
    }

    /** For a message that the caller sends. Null if it needs none. */
    @Nullable
    Stamp ofCaller() {
        return stamp(propagates ? propagators.capture() : propagators.none);
    }

    /** For a message from another node. */
    @Nullable
    Stamp ofPeer(Map<String, String> texts) {
        return stamp(texts.isEmpty() ? propagators.none : propagators.fromTexts(texts));
    }

    private @Nullable Stamp stamp(@Nullable Object[] context) {
        if (chance > 0 && system.engine.random().nextInt() >>> 1 < chance) {
            return new Stamp(context, system.engine.nanoTime());
        }
        return context == propagators.none ? null : new Stamp(context, Stamp.UNSAMPLED);
    }

    void report(String name, long waitedNanos, long handledNanos) {
        for (Taker taker : takers) {
            try {
                taker.sampler.onSample(name, waitedNanos, handledNanos);
            } catch (Throwable thrown) {
                taker.failure.report(thrown);
            }
        }
    }
}
