package dev.weft.metrics;

import static java.util.Comparator.comparing;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.Statistics;
import dev.weft.actor.Statistics.OfActors;
import dev.weft.actor.Statistics.OfCluster;
import dev.weft.actor.Statistics.OfIo;
import dev.weft.actor.Statistics.OfPeer;
import dev.weft.actor.Statistics.OfScheduler;
import dev.weft.actor.Statistics.OfShards;
import dev.weft.actor.internal.Sampler;
import dev.weft.metrics.Table.Row;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;

/**
 * One system's meters in one registry.
 *
 * <p>Micrometer does not tell when a scrape begins, so whichever meter finds the last reading too old takes the next, under
 * this object's lock. A sample comes on a carrier and never takes that lock.
 */
final class Binding implements Sampler {
    private static final int MOST_SCHEDULERS = 100;
    private static final int MOST_CLUSTERS = 10;
    private static final int MOST_KINDS = 100;

    private record Timers(Timer waited, Timer handled) {}

    private final ActorSystem system;
    private final Clock clock;
    private final long maxAgeNanos;
    private final Meters meters;
    private final Table<OfActors> whole;
    private final Table<OfActors> actors;
    private final Table<OfScheduler> schedulers;
    private final Table<OfIo> io;
    private final Table<OfPeer> peers;
    private final Table<OfCluster> clusters;
    private final Map<Row, Table<OfShards>> kindsByCluster = new HashMap<>();
    private final Map<Row, Timers> timers = new ConcurrentHashMap<>();
    private long readAt;

    static Binding start(ActorSystem system, MeterRegistry registry, WeftMetrics.Settings settings) {
        if (registry.find(Figures.LONGEST_MAILBOX.name())
                        .tag("system", system.name())
                        .meter()
                != null) {
            throw new IllegalStateException("the registry has meters under the name of " + system
                    + " already. Close their binder, or give each system a name of its own");
        }
        Binding binding = new Binding(system, registry, settings);
        binding.read();
        ((Sampler.Host) system).addSampler(binding, settings.sampleOneIn());
        return binding;
    }

    private Binding(ActorSystem system, MeterRegistry registry, WeftMetrics.Settings settings) {
        this.system = system;
        clock = registry.config().clock();
        maxAgeNanos = settings.maxAgeNanos();
        meters = new Meters(registry);
        Tags tags = Tags.of("system", system.name());
        whole = new Table<>(Figures.SYSTEM, name -> tags, 1, this::register);
        actors = new Table<>(Figures.ACTORS, name -> tags.and("actor", name), settings.maxNames(), (figures, row) -> {
            register(figures, row);
            timersOf(row);
        });
        schedulers =
                new Table<>(Figures.SCHEDULERS, name -> tags.and("scheduler", name), MOST_SCHEDULERS, this::register);
        io = new Table<>(Figures.IO, index -> tags.and("dispatcher", index), MOST_SCHEDULERS, this::register);
        peers = new Table<>(Figures.PEERS, address -> tags.and("peer", address), settings.maxPeers(), this::register);
        clusters = new Table<>(Figures.CLUSTERS, name -> tags.and("cluster", name), MOST_CLUSTERS, (figures, row) -> {
            register(figures, row);
            kindsByCluster.put(
                    row, new Table<>(Figures.KINDS, kind -> row.tags.and("kind", kind), MOST_KINDS, this::register));
        });
    }

    private <T> void register(List<Figure<T>> figures, Row row) {
        for (int i = 0; i < figures.size(); i++) {
            int column = i;
            meters.add(figures.get(i), row.tags, () -> valueOf(row, column));
        }
    }

    private synchronized long valueOf(Row row, int column) {
        if (clock.monotonicTime() - readAt >= maxAgeNanos) {
            read();
        }
        return row.values[column];
    }

    private synchronized void read() {
        Statistics now = system.statistics();
        readAt = clock.monotonicTime(); // a registry may read a meter while it is registered
        whole.update(whole.read(List.of(now.total()), OfActors::name));
        List<OfActors> named = busiestFirst(now.named(), OfActors::messages);
        actors.update(actors.withRest(actors.read(named, OfActors::name), now.total()));
        schedulers.update(schedulers.read(now.schedulers(), OfScheduler::name));
        io.update(io.read(now.io(), each -> Integer.toString(each.index())));
        peers.update(peers.read(busiestFirst(now.peers(), each -> each.sent() + each.received()), OfPeer::address));
        clusters.update(clusters.read(now.clusters(), OfCluster::name));
        kindsByCluster.forEach((row, kinds) -> kinds.update(kinds.read(kindsIn(row, now), OfShards::name)));
        readAt = clock.monotonicTime();
    }

    private List<OfShards> kindsIn(Row row, Statistics now) {
        return now.clusters().stream()
                .filter(cluster -> clusters.rowOf(cluster.name()) == row)
                .flatMap(cluster -> cluster.kinds().stream())
                .toList();
    }

    private static <T> List<T> busiestFirst(List<T> parts, ToLongFunction<T> messages) {
        return parts.stream()
                .sorted(comparing(part -> -messages.applyAsLong(part)))
                .toList();
    }

    @Override
    public void onSample(String name, long waitedNanos, long handledNanos) {
        Timers pair = timersOf(actors.rowOf(name.isEmpty() ? Table.OTHER : name));
        pair.waited.record(waitedNanos, NANOSECONDS);
        pair.handled.record(handledNanos, NANOSECONDS);
    }

    private Timers timersOf(Row row) {
        Timers pair = timers.get(row);
        if (pair == null) {
            // Racing callers are given the same timers by the registry.
            pair = new Timers(
                    meters.timer("weft.actor.mailbox.time", "From a sampled message's send to its receive", row.tags),
                    meters.timer("weft.actor.handling.time", "From a sampled message's receive to the next", row.tags));
            timers.put(row, pair);
        }
        return pair;
    }

    void close() {
        ((Sampler.Host) system).removeSampler(this);
        meters.close();
    }
}
