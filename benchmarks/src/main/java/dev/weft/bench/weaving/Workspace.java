package dev.weft.bench.weaving;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A temporary folder in which to compile against Weft, and to time the JVMs that weave or run the result. */
record Workspace(Path root) implements AutoCloseable {
    static final Path PROJECT = Path.of(System.getProperty("weft.project"));
    static final String AGENT_JAR = System.getProperty("weft.agent");

    /** Weft's run-time jars. */
    static final List<Path> WEFT = Stream.of(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .filter(entry -> entry.getFileName().toString().matches("weft-(?!weaver).*\\.jar"))
            .toList();

    static Workspace create() throws IOException {
        return new Workspace(Files.createTempDirectory("weft-weaving"));
    }

    static String withWeft(Path classes) {
        return Stream.concat(Stream.of(classes), WEFT.stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    Path newFolder() throws IOException {
        return Files.createTempDirectory(root, "folder");
    }

    /** Gives a new folder of unwoven classes. */
    Path compile(Path sources) throws IOException {
        Path classes = newFolder();
        List<String> arguments =
                new ArrayList<>(List.of("-g", "-proc:none", "-cp", withWeft(classes), "-d", classes.toString()));
        tree(sources).stream().filter(Files::isRegularFile).forEach(file -> arguments.add(file.toString()));
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        if (javac.run(System.err, System.err, arguments.toArray(String[]::new)) != 0) {
            throw new IllegalStateException(sources + " does not compile");
        }
        return classes;
    }

    Path copy(Path folder) throws IOException {
        Path copy = newFolder().resolve("classes");
        for (Path file : tree(folder)) {
            Files.copy(file, copy.resolve(folder.relativize(file)));
        }
        return copy;
    }

    /** What a JVM printed, and the time from its launch to its exit. */
    record Run(double millis, String output) {}

    /** Runs a JVM that must succeed and print the expected text. */
    Run time(String expected, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Path log = root.resolve("output.log");
        ProcessBuilder java = new ProcessBuilder(command).redirectErrorStream(true);
        long began = System.nanoTime();
        int status = java.redirectOutput(log.toFile()).start().waitFor();
        double millis = (System.nanoTime() - began) / 1e6;
        String output = Files.readString(log);
        if (status != 0 || !output.contains(expected)) {
            throw new IllegalStateException(command + " exited with " + status + " and printed:\n" + output);
        }
        return new Run(millis, output);
    }

    @Override
    public void close() throws IOException {
        for (Path file : tree(root).stream().sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(file);
        }
    }

    private static List<Path> tree(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.toList();
        }
    }
}
