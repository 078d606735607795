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
    private static final int STEPS_IN_ALL = 64_000_000;
    private static final int ROUNDS = 13;

    /** Does all pieces, and returns their sum. */
    private interface Way {
        long run() throws Exception;
    }

    private Cores() {}

    /** The first pass warms up, since the JIT takes a processor that only the run on one carrier can spare. */
    public static void main(String[] args) throws Exception {
        int processors = Runtime.getRuntime().availableProcessors();
        compareOneWith(processors);
        System.out.print(compareOneWith(processors));
        System.out.print(compareOneWith(16));
    }

    private static String compareOneWith(int carriers) throws Exception {
        StringBuilder table = new StringBuilder();
        try (ExecutorService threads = Executors.newCachedThreadPool();
                ActorSystem one = system("one", 1);
                ActorSystem many = system("many", carriers)) {
            for (int pieces : List.of(128, 1_280)) {
                int steps = STEPS_IN_ALL / pieces;
                long expected = IntStream.range(0, pieces)
                        .mapToLong(piece -> Load.compute(piece, steps))
                        .sum();
                table.append(
                        String.format("%-24s %12s %12s%n", pieces + " pieces", "ms on one", "gain on " + carriers));
                table.append(compare(
                        "plain threads",
                        expected,
                        () -> onThreads(threads, 1, pieces, steps),
                        () -> onThreads(threads, carriers, pieces, steps)));
                for (Load load : Load.values()) {
                    table.append(compare(
                            load.toString(),
                            expected,
                            () -> load.run(one, pieces, steps),
                            () -> load.run(many, pieces, steps)));
                }
            }
        }
        return table.toString();
    }

    private static ActorSystem system(String name, int carriers) {
        return ActorSystem.builder(name)
                .scheduler(SchedulerConfig.defaults().withCarriers(carriers))
                .build();
    }

    /** The two take turns, and each gain is within one round. The first round warms up. */
    private static String compare(String name, long expected, Way onOne, Way onMany) throws Exception {
        Samples alone = new Samples();
        Samples gains = new Samples();
        for (int round = 0; round <= ROUNDS; round++) {
            double millis = millis(onOne, expected);
            double gain = millis / millis(onMany, expected);
            if (round > 0) {
                alone.add(millis);
                gains.add(gain);
            }
        }
        return String.format(Locale.ROOT, "  %-22s %12.0f %12.2f%n", name, alone.median(), gains.median());
    }

    private static double millis(Way way, long expected) throws Exception {
        long began = System.nanoTime();
        Meter.check("The sum of the pieces", expected, way.run());
        return (double) (System.nanoTime() - began) / 1e6;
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
