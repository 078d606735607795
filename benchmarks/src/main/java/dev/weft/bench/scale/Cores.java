package dev.weft.bench.scale;

import dev.weft.actor.ActorSystem;
import dev.weft.bench.Samples;
import dev.weft.fiber.SchedulerConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** The program behind {@code benchmarks/run cores}: how much faster arithmetic in actors gets with more carriers. */
final class Cores {
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();
    private static final List<Integer> CARRIERS = List.of(1, PROCESSORS, 16);
    private static final int STEPS_IN_ALL = 64_000_000;
    private static final int ROUNDS = 13;

    /** Does all pieces on the threads of that place in {@link #CARRIERS}, and returns their sum. */
    private interface Way {
        long run(int place) throws Exception;
    }

    private Cores() {}

    public static void main(String[] args) throws Exception {
        List<ActorSystem> systems = new ArrayList<>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (int carriers : CARRIERS) {
                systems.add(ActorSystem.builder("cores-" + systems.size())
                        .scheduler(SchedulerConfig.defaults().withCarriers(carriers))
                        .build());
            }
            for (int pieces : List.of(128, 1_280)) {
                int steps = STEPS_IN_ALL / pieces;
                long expected = IntStream.range(0, pieces)
                        .mapToLong(piece -> Load.compute(piece, steps))
                        .sum();
                System.out.printf(
                        Locale.ROOT,
                        "%-24s %12s %12s %12s%n",
                        pieces + " pieces",
                        "ms on one",
                        "gain on " + PROCESSORS,
                        "gain on 16");
                compare("plain threads", expected, place -> onThreads(threads, CARRIERS.get(place), pieces, steps));
                for (Load load : Load.values()) {
                    compare(load.toString(), expected, place -> load.run(systems.get(place), pieces, steps));
                }
            }
        } finally {
            systems.forEach(ActorSystem::close);
        }
    }

    /** The counts of carriers take turns, and each gain is within one round. The first round warms up. */
    private static void compare(String name, long expected, Way way) throws Exception {
        Samples alone = new Samples();
        Samples onAll = new Samples();
        Samples onMany = new Samples();
        for (int round = 0; round <= ROUNDS; round++) {
            double[] millis = new double[CARRIERS.size()];
            for (int place = 0; place < millis.length; place++) {
                long began = System.nanoTime();
                Meter.check("The sum of the pieces", expected, way.run(place));
                millis[place] = (double) (System.nanoTime() - began) / 1e6;
            }
            if (round > 0) {
                alone.add(millis[0]);
                onAll.add(millis[0] / millis[1]);
                onMany.add(millis[0] / millis[2]);
            }
        }
        System.out.printf(
                Locale.ROOT, "  %-22s %12.0f %12.2f %12.2f%n", name, alone.median(), onAll.median(), onMany.median());
    }

    /** What the machine can give. */
    private static long onThreads(ExecutorService threads, int count, int pieces, int steps) throws Exception {
        AtomicInteger next = new AtomicInteger();
        List<Future<Long>> shares = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            shares.add(threads.submit(() -> {
                long share = 0;
                for (int piece; (piece = next.getAndIncrement()) < pieces; ) {
                    share += Load.compute(piece, steps);
                }
                return share;
            }));
        }
        long sum = 0;
        for (Future<Long> share : shares) {
            sum += share.get();
        }
        return sum;
    }
}
