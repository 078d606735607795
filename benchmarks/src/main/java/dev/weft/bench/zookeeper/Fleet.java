package dev.weft.bench.zookeeper;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.Statistics;
import dev.weft.cluster.Cluster;
import dev.weft.cluster.Entities;
import dev.weft.cluster.EntitySpec;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The nodes of one cluster, each with a system of its own in this JVM. All of them host entities, and all send. */
final class Fleet implements AutoCloseable {
    static final String NAME = "load";
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final int IN_FLIGHT = 10_000;

    private record Site(ActorSystem system, Cluster cluster, Entities<Integer> entities) {
        Statistics.OfCluster figures() {
            return system.statistics().clusters().getFirst();
        }
    }

    private final String zooKeeper;
    private final int shards;
    private final EntitySpec<Integer> spec;
    private final Semaphore handled = new Semaphore(0);
    private final List<Site> sites = new ArrayList<>();
    private long sent;
    private int rounds;

    Fleet(String zooKeeper, int shards) {
        this.zooKeeper = zooKeeper;
        this.shards = shards;
        spec = EntitySpec.of("accounts", Integer.class, lease -> new Entity(handled))
                .shards(shards)
                .idleTimeout(Duration.ofDays(1));
    }

    void addNode() throws IOException, InterruptedException {
        ActorSystem system = ActorSystem.create("node" + sites.size());
        Cluster cluster =
                Cluster.builder(system, NAME, zooKeeper).entities(spec).join();
        sites.add(new Site(system, cluster, cluster.entities(spec)));
    }

    void removeNode() {
        sites.removeLast().system.close();
    }

    int size() {
        return sites.size();
    }

    /** Whether each node knows of all, and has its share of the shards. */
    boolean isBalanced() {
        int total = 0;
        for (Site site : sites) {
            Statistics.OfCluster figures = site.figures();
            int held = figures.kinds().getFirst().held();
            if (figures.members() != size() || held < shards / size() || held > Math.ceilDiv(shards, size())) {
                return false;
            }
            total += held;
        }
        return total == shards;
    }

    /** Sends one message to each of these entities, from another node than last time, and waits until all are handled. */
    void sendTo(int from, int until) throws InterruptedException, TimeoutException {
        rounds++;
        for (int first = from; first < until; first += IN_FLIGHT) {
            int count = Math.min(IN_FLIGHT, until - first);
            for (int key = first; key < first + count; key++) {
                sites.get((key + rounds) % size())
                        .entities
                        .ref("account-" + key)
                        .send(key);
            }
            if (!handled.tryAcquire(count, PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw new TimeoutException("Only " + handled.availablePermits() + " of " + count + " messages arrived");
            }
            sent += count;
        }
    }

    long sent() {
        return sent;
    }

    /** A lapse would add a join and a hand-over to whatever was measured. */
    void check(int entities) {
        long running = sites.stream()
                .mapToLong(site -> site.figures().kinds().getFirst().entities())
                .sum();
        long lapses = sites.stream().mapToLong(site -> site.figures().lapses()).sum();
        if (running != entities || lapses > 0) {
            throw new IllegalStateException(running + " of " + entities + " entities run, after " + lapses + " lapses");
        }
    }

    @Override
    public void close() {
        while (!sites.isEmpty()) {
            removeNode();
        }
    }

    private static final class Entity extends BasicActor<Integer, Void> {
        private final Semaphore handled;

        Entity(Semaphore handled) {
            this.handled = handled;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                receive();
                handled.release();
            }
        }
    }
}
