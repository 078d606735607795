package dev.weft.bench.zookeeper;

import dev.weft.cluster.EmbeddedZooKeeper;
import dev.weft.remote.NodeAddress;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.zookeeper.ZooKeeper;

/** Takes clusters of several sizes through the same steps, and prints what ZooKeeper's server counted in each. */
public final class Load {
    private static final Duration SPELL = Duration.ofSeconds(10);
    private static final Duration QUIET = Duration.ofMillis(200);
    private static final String ROW = "  %-11s %7s %9s %12s %10s %7s %7s %10s %8s%n";

    private record Size(int nodes, int shards, int entities) {}

    private static final List<Size> SIZES = List.of(
            new Size(3, 120, 10_000),
            new Size(3, 120, 100_000),
            new Size(3, 1_200, 10_000),
            new Size(12, 1_200, 10_000));

    private interface Step {
        void take() throws Exception;
    }

    private final Size size;
    private final Fleet fleet;
    private final NodeAddress server;
    private final long emptyHeap = liveBytes();

    private Load(Size size, Fleet fleet, NodeAddress server) {
        this.size = size;
        this.fleet = fleet;
        this.server = server;
    }

    public static void main(String[] args) throws Exception {
        for (Size size : args.length == 0 ? SIZES : List.of(parse(args))) {
            try (EmbeddedZooKeeper zooKeeper = EmbeddedZooKeeper.start();
                    Fleet fleet = new Fleet(zooKeeper.connectString(), size.shards)) {
                new Load(size, fleet, NodeAddress.parse(zooKeeper.connectString())).measure();
            }
        }
    }

    private static Size parse(String[] args) {
        if (args.length != 3 || !Stream.of(args).allMatch(arg -> arg.matches("[1-9]\\d{0,8}"))) {
            System.err.println("Usage: benchmarks/run zookeeper [NODES SHARDS ENTITIES], each at least 1");
            System.exit(2);
        }
        return new Size(Integer.parseInt(args[0]), Integer.parseInt(args[1]), Integer.parseInt(args[2]));
    }

    private void measure() throws Exception {
        System.out.printf(Locale.ROOT, "%d nodes, %,d shards, %,d entities%n", size.nodes, size.shards, size.entities);
        System.out.printf(
                ROW,
                "",
                "seconds",
                "requests",
                "transactions",
                "bytes sent",
                "znodes",
                "watches",
                "data bytes",
                "heap MB");
        step("all join", () -> {
            while (fleet.size() < size.nodes) {
                fleet.addNode();
                settle();
            }
        });
        long withoutEntities = liveBytes();
        step("start", () -> fleet.sendTo(0, size.entities));
        long perEntity = (liveBytes() - withoutEntities) / size.entities;
        step("messages", () -> {
            for (long end = System.nanoTime() + SPELL.toNanos(); System.nanoTime() - end < 0; ) {
                fleet.sendTo(0, size.entities);
            }
        });
        long messages = fleet.sent() - size.entities;
        step("idle", () -> Thread.sleep(SPELL));
        fleet.check(size.entities);
        int view = viewBytes();
        step("one joins", () -> {
            fleet.addNode();
            settle();
        });
        step("it leaves", () -> {
            fleet.removeNode();
            settle();
        });
        fleet.sendTo(0, size.entities);
        fleet.check(size.entities);
        System.out.printf(
                Locale.ROOT,
                "  %,d messages; a view of %,d bytes; the start added %,d bytes of heap for each entity%n",
                messages,
                view,
                perEntity);
    }

    private void step(String name, Step step) throws Exception {
        Counts before = Counts.read(server.port());
        long began = System.nanoTime();
        step.take();
        long nanos = System.nanoTime() - began;
        Counts after = Counts.read(server.port());
        System.out.printf(
                ROW,
                name,
                String.format(Locale.ROOT, "%.1f", nanos / 1e9),
                after.requests() - before.requests(),
                after.transactions() - before.transactions(),
                after.bytesSent() - before.bytesSent(),
                after.znodes(),
                after.watches(),
                after.dataBytes(),
                String.format(Locale.ROOT, "%.1f", (double) (liveBytes() - emptyHeap) / 1e6));
    }

    /** Waits until the shards are in place, and the server hears no more than the renewal of leases. */
    private void settle() throws Exception {
        long end = System.nanoTime() + Fleet.PATIENCE.toNanos();
        while (System.nanoTime() - end < 0) {
            boolean balanced = fleet.isBalanced();
            long before = Counts.read(server.port()).requests();
            Thread.sleep(QUIET);
            if (balanced && Counts.read(server.port()).requests() - before <= fleet.size()) {
                return;
            }
        }
        throw new TimeoutException("The shards of " + fleet.size() + " nodes did not settle");
    }

    @SuppressWarnings("try") // its close may be interrupted, as all else here may
    private int viewBytes() throws Exception {
        try (ZooKeeper client = new ZooKeeper(server.toString(), (int) Fleet.PATIENCE.toMillis(), event -> {})) {
            return client.getData("/weft-" + Fleet.NAME + "/view", false, null).length;
        }
    }

    private static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
