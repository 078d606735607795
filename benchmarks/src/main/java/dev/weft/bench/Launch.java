package dev.weft.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * One contender on one workload in a fresh JVM: {@link #run} is the parent's side and {@link #main} the child's. The
 * figures come back in a file, which leaves the child's output to warnings and profilers.
 */
record Launch(Workload workload, Contender contender, Measurement measurement) {
    /** Thread tracking only serves thread dumps, and costs each virtual thread time and memory. */
    private static final List<String> FLAGS = List.of("-XX:+AlwaysPreTouch", "-Djdk.trackAllThreads=false");

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** Returns the figures, or nothing if the child failed, in which case the reason is on standard error. */
    Optional<Map<Figure, Double>> run(List<String> extraFlags) throws IOException, InterruptedException {
        Path file = Files.createTempFile("weft-benchmark", ".txt");
        Process child =
                new ProcessBuilder(command(extraFlags, file)).inheritIO().start();
        try {
            Duration limit =
                    PATIENCE.plus(measurement.warmUp()).plus(measurement.time().multipliedBy(2));
            boolean ended = child.waitFor(limit.toSeconds(), TimeUnit.SECONDS);
            if (!ended || child.exitValue() != 0) {
                System.err.printf("%s %s on %s%n", contender, ended ? "failed" : "hung", workload);
                return Optional.empty();
            }
            return Optional.of(Files.readAllLines(file).stream()
                    .map(line -> line.split("=", 2))
                    .collect(Collectors.toMap(pair -> Figure.valueOf(pair[0]), pair -> Double.valueOf(pair[1]))));
        } finally {
            child.destroyForcibly();
            Files.delete(file);
        }
    }

    private List<String> command(List<String> extraFlags, Path file) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xms" + workload.heap(), "-Xmx" + workload.heap()));
        command.addAll(FLAGS);
        if (Runtime.version().feature() >= 23) {
            command.add("--sun-misc-unsafe-memory-access=allow"); // Pekko uses Unsafe
        }
        command.addAll(extraFlags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Launch.class.getName()));
        command.addAll(List.of(workload.name(), contender.name()));
        command.addAll(
                List.of(measurement.warmUp().toString(), measurement.time().toString(), file.toString()));
        return command;
    }

    /** Measures and then exits, since the actors' threads would keep the JVM alive. */
    public static void main(String[] args) throws Exception {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            System.exit(1);
        });
        Workload workload = Workload.valueOf(args[0]);
        Contender contender = Contender.valueOf(args[1]);
        Measurement measurement = new Measurement(Duration.parse(args[2]), Duration.parse(args[3]));
        Map<Figure, Double> figures = measurement.take(workload, contender.prepare(workload.work));
        List<String> lines = new ArrayList<>();
        figures.forEach((figure, value) -> lines.add(figure + "=" + value));
        Files.write(Path.of(args[4]), lines);
        System.exit(0);
    }
}
