package dev.weft.bench;

import dev.weft.bench.work.Trial;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/**
 * One contender on one workload in a fresh JVM: {@link #main} is the child's side, and the rest the parent's. The
 * figures come back in a file, which leaves the child's output to warnings and profilers.
 */
final class Launch implements AutoCloseable {
    /** Thread tracking only serves thread dumps, and costs each virtual thread time and memory. */
    private static final List<String> FLAGS = List.of("-XX:+AlwaysPreTouch", "-Djdk.trackAllThreads=false");

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    final Contender contender;
    final Process child;

    private final Workload workload;
    private final Measurement measurement;
    private final Path file = Files.createTempFile("weft-benchmark", ".txt");
    private volatile boolean hung;

    Launch(Workload workload, Contender contender, Options options) throws IOException {
        this.workload = workload;
        this.contender = contender;
        measurement = options.measurement();
        ProcessBuilder builder = new ProcessBuilder(command(options.jvmFlags()));
        child = (workload.takesTurns() ? builder.redirectError(Redirect.INHERIT) : builder.inheritIO()).start();
        Duration limit = PATIENCE.plus(
                workload.warmUp(measurement.warmUp()).plus(measurement.time()).multipliedBy(2));
        CompletableFuture.delayedExecutor(limit.toSeconds(), TimeUnit.SECONDS).execute(() -> {
            hung = true;
            child.destroyForcibly();
        });
    }

    /** Returns the figures, or nothing if the child failed, in which case the reason is on standard error. */
    Optional<Map<Figure, Double>> awaitFigures() throws IOException, InterruptedException {
        if (workload.takesTurns()) {
            Turns.dismiss(child);
        }
        if (child.waitFor() != 0) {
            System.err.printf("%s %s on %s%n", contender, hung ? "hung" : "failed", workload);
            return Optional.empty();
        }
        return Optional.of(Files.readAllLines(file).stream()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> Figure.valueOf(pair[0]), pair -> Double.valueOf(pair[1]))));
    }

    @Override
    public void close() throws IOException {
        child.destroyForcibly();
        Files.delete(file);
    }

    private List<String> command(List<String> extraFlags) {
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
        if (workload.takesTurns()) {
            command.add("in-turns");
        }
        return command;
    }

    static void exitOnFailure() {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            System.exit(1);
        });
    }

    /** Measures and then exits, since the actors' threads would keep the JVM alive. */
    public static void main(String[] args) throws Exception {
        exitOnFailure();
        Workload workload = Workload.valueOf(args[0]);
        Contender contender = Contender.valueOf(args[1]);
        Measurement measurement = new Measurement(Duration.parse(args[2]), Duration.parse(args[3]));
        Trial trial = contender.prepare(workload.work);
        Map<Figure, Double> figures = args.length > 5
                ? measurement.takeInTurns(workload, (Trial.Rounds) trial)
                : measurement.take(workload, trial);
        List<String> lines = new ArrayList<>();
        figures.forEach((figure, value) -> lines.add(figure + "=" + value));
        Files.write(Path.of(args[4]), lines);
        System.exit(0);
    }
}
