package dev.weft.examples;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A child JVM, whose output is shown under a label. Its input ends with this JVM, however that ends. */
public final class Jvm implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 60;

    /** These JVMs live for seconds, in which the optimising compiler would only slow them. */
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private final String label;
    private final Process process;

    /** An empty one marks the end. */
    private final BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();

    public Jvm(String label, Class<?> main, String... args) throws IOException {
        this.label = label;
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, QUICK_START));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(args));
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        new Thread(this::relay, label).start();
    }

    private void relay() {
        process.inputReader().lines().forEach(line -> {
            System.out.println(String.format("%-6s | %s", label, line));
            lines.add(Optional.of(line));
        });
        lines.add(Optional.empty());
    }

    public void type(String line) throws IOException {
        process.outputWriter().append(line).append('\n').flush();
    }

    /** Waits for a line that begins so, and gives the rest of it. */
    public String expect(String start) throws InterruptedException {
        while (true) {
            Optional<String> line = lines.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (line == null || line.isEmpty()) {
                throw new IllegalStateException(label + " did not print '" + start + "'");
            } else if (line.get().startsWith(start)) {
                return line.get().substring(start.length());
            }
        }
    }

    /** Ends its input, and checks that it then ends well. */
    public void quit() throws IOException, InterruptedException {
        process.getOutputStream().close();
        if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
            throw new IllegalStateException(label + " did not end well");
        }
    }

    public void kill() {
        process.toHandle().destroyForcibly(); // unlike the process's own, this leaves its output to be read
        process.onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
