package dev.weft.bench;

import java.io.IOException;
import java.util.List;

/** The program behind {@code benchmarks/run}. It exits with 1 if a launch failed, and with 2 on a bad argument. */
final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (List.of(args).contains("--help")) {
            System.out.println(Options.USAGE);
            return;
        }
        Options options;
        try {
            options = Options.parse(args);
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(2);
            return;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(Benchmarks::endLaunches));
        System.exit(run(options) ? 0 : 1);
    }

    private static boolean run(Options options) throws IOException, InterruptedException {
        System.err.printf(
                "JDK %s, processors: %d, launches: %d%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), options.launches());
        boolean passed = true;
        for (Workload workload : options.workloads()) {
            List<Contender> contenders = options.contenders().stream()
                    .filter(contender -> contender.runs(workload))
                    .toList();
            if (contenders.isEmpty()) {
                System.err.println(workload + " is skipped: none of " + options.contenders() + " runs it");
                continue;
            }
            Comparison comparison = compare(workload, contenders, options);
            System.out.println(comparison.line());
            passed &= !comparison.hasFailures();
        }
        return passed;
    }

    /** The contenders take turns, so that a slow spell of the machine falls on all of them. */
    private static Comparison compare(Workload workload, List<Contender> contenders, Options options)
            throws IOException, InterruptedException {
        Comparison comparison = new Comparison(workload);
        for (int turn = 0; turn < workload.launches(options.launches()) && !comparison.hasFailures(); turn++) {
            for (Contender contender : contenders) {
                new Launch(workload, contender, options.measurement())
                        .run(options.jvmFlags())
                        .ifPresentOrElse(
                                figures -> comparison.add(contender, figures), () -> comparison.fail(contender));
            }
        }
        return comparison;
    }

    private static void endLaunches() {
        ProcessHandle.current().children().forEach(ProcessHandle::destroy);
    }
}
