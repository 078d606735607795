package dev.weft.cluster.chaos;

import dev.weft.actor.ActorSystem;
import dev.weft.cluster.Cluster;
import dev.weft.cluster.ClusterBuilder;
import dev.weft.cluster.ClusterException;
import dev.weft.cluster.Entities;
import dev.weft.cluster.EntitySpec;
import dev.weft.cluster.SingletonSpec;
import dev.weft.cluster.chaos.Counter.Add;
import dev.weft.cluster.chaos.Event.Leaving;
import dev.weft.cluster.chaos.Event.Paused;
import dev.weft.cluster.chaos.Event.Span;
import dev.weft.fiber.Fiber;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/** A node's JVM, which hosts counters and sends to them all. Its arguments: its number, its port, the recorder's, ZooKeeper. */
final class NodeMain {
    static final Duration LEASE = Duration.ofSeconds(4);
    static final int SHARDS = 12;

    /** With the singleton's, which is the first. */
    static final int KEYS = 25;

    static final int SINGLETON = 0;

    private static final Duration TICK = Duration.ofMillis(50);
    private static final Duration SHORTEST_PAUSE = LEASE.dividedBy(4);

    private final Uplink uplink;
    private final ActorSystem system;
    private final Future<?> leave;
    private final EntitySpec<Add> counters;
    private final SingletonSpec<Add> singleton;

    private NodeMain(Uplink uplink, ActorSystem system, Future<?> leave) {
        this.uplink = uplink;
        this.leave = leave;
        this.system = system;
        counters = EntitySpec.of("counters", Add.class, lease -> new Counter(uplink, leave, lease))
                .shards(SHARDS);
        singleton =
                SingletonSpec.of(Integer.toString(SINGLETON), Add.class, lease -> new Counter(uplink, leave, lease));
    }

    public static void main(String[] args) throws Exception {
        CompletableFuture<?> leave = Child.followParent();
        Uplink uplink = new Uplink(Integer.parseInt(args[0]), Integer.parseInt(args[2]));
        Child.daemon(() -> reportPauses(uplink));
        try (ActorSystem system = ActorSystem.create("node" + uplink.node)) {
            NodeMain node = new NodeMain(uplink, system, leave);
            node.work(node.join(Integer.parseInt(args[1]), args[3]));
        }
    }

    private Cluster join(int port, String connectString) throws IOException, InterruptedException {
        ClusterBuilder settings = Cluster.builder(system, "proof", connectString)
                .node(node -> node.bind(port).advertise(Network.HOST, port))
                .leaseTimeout(LEASE)
                .entities(counters)
                .singleton(singleton);
        while (true) {
            try {
                return settings.join();
            } catch (ClusterException failed) {
                if (failed.reason() != ClusterException.Reason.UNREACHABLE) {
                    throw failed;
                }
                System.err.println(failed); // on a busy machine, the lease may lapse during the join
            }
        }
    }

    private void work(Cluster cluster) throws Exception {
        Entities<Add> entities = cluster.entities(counters);
        List<Load> loads = new ArrayList<>();
        List<Fiber<Boolean>> fibers = new ArrayList<>();
        for (int key = 0; key < KEYS; key++) {
            Load load = new Load(
                    uplink, key, key == SINGLETON ? cluster.singleton(singleton) : entities.ref(Integer.toString(key)));
            loads.add(load);
            fibers.add(Fiber.start(system.scheduler(), "load", () -> load.runUntil(leave)));
        }
        while (!leave.isDone()) {
            uplink.report(Status.of(uplink.node, system, cluster));
            Thread.sleep(TICK.toMillis());
        }
        for (Fiber<Boolean> fiber : fibers) {
            fiber.get();
        }
        for (Load load : loads) {
            load.send(); // for the leave to deliver
        }
        uplink.report(new Leaving(uplink.node, System.nanoTime()));
        cluster.close();
    }

    private static void reportPauses(Uplink uplink) {
        for (long last = System.nanoTime(); ; ) {
            LockSupport.parkNanos(TICK.toNanos());
            long now = System.nanoTime();
            if (now - last > SHORTEST_PAUSE.toNanos()) {
                uplink.report(new Paused(uplink.node, new Span(last, now)));
            }
            last = now;
        }
    }
}
