package dev.weft.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
        Scoreboard saved;
        try {
            options = Options.parse(args);
            saved = options.saveTo().isPresent() ? open(options.saveTo().get()) : new Scoreboard();
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(2);
            return;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(Benchmarks::endLaunches));
        System.exit(run(options, saved) ? 0 : 1);
    }

    /** Finds a bad file before anything is measured. */
    private static Scoreboard open(Path file) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (Files.isDirectory(file) || folder == null || !Files.isDirectory(folder)) {
            throw new IllegalArgumentException("--save needs a file in a folder that exists, not " + file);
        }
        return Files.exists(file) ? Scoreboard.read(file) : new Scoreboard();
    }

    private static boolean run(Options options, Scoreboard saved) throws IOException, InterruptedException {
        System.err.printf(
                "JDK %s, processors: %d, launches: %d%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), options.launches());
        boolean passed = true;
        Scoreboard board = new Scoreboard();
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
            board.put(comparison);
            if (options.saveTo().isPresent() && !comparison.hasFailures()) {
                saved.put(comparison);
                saved.write(options.saveTo().get());
            }
        }
        board.savinaLine().ifPresent(System.out::println);
        return passed;
    }

    /** The contenders take turns, so that a slow spell of the machine falls on all of them. */
    private static Comparison compare(Workload workload, List<Contender> contenders, Options options)
            throws IOException, InterruptedException {
        Comparison comparison = new Comparison(workload);
        for (int turn = 0; turn < workload.launches(options.launches()) && !comparison.hasFailures(); turn++) {
            if (workload.takesTurns()) {
                launchTogether(workload, contenders, options, comparison);
                continue;
            }
            for (Contender contender : contenders) {
                try (Launch launch = new Launch(workload, contender, options)) {
                    collect(launch, comparison);
                }
            }
        }
        return comparison;
    }

    /** Each warms up alone, and then they take turns round by round. */
    private static void launchTogether(
            Workload workload, List<Contender> contenders, Options options, Comparison comparison)
            throws IOException, InterruptedException {
        List<Launch> launches = new ArrayList<>();
        try {
            for (Contender contender : contenders) {
                Launch launch = new Launch(workload, contender, options);
                launches.add(launch);
                if (!Turns.awaitReady(launch.child)) {
                    collect(launch, comparison);
                    return;
                }
            }
            Turns.give(
                    launches.stream().map(launch -> launch.child).toList(),
                    Measurement.LEAST_ROUNDS,
                    options.measurement().time());
            for (Launch launch : launches) {
                collect(launch, comparison);
            }
        } finally {
            for (Launch launch : launches) {
                launch.close();
            }
        }
    }

    private static void collect(Launch launch, Comparison comparison) throws IOException, InterruptedException {
        launch.awaitFigures()
                .ifPresentOrElse(
                        figures -> comparison.add(launch.contender, figures), () -> comparison.fail(launch.contender));
    }

    private static void endLaunches() {
        ProcessHandle.current().children().forEach(ProcessHandle::destroy);
    }
}
