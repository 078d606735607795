package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.Actor;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.weaver.FolderWeaver;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder of classes that a test has compiled, and which start out unwoven. */
record Build(Path classes) {
    static final List<Path> WEFT = List.of(home(Fiber.class), home(MailboxConfig.class), home(Actor.class));
    static final List<Path> WEFT_AND_PROBE =
            Stream.concat(WEFT.stream(), Stream.of(home(Probe.class))).toList();

    /** Compiles sources, which go by their path without {@code .java}, against Weft and {@link Probe}. */
    static Build of(Path parent, Map<String, String> sources) throws IOException {
        return of(parent, sources, "-cp", joined(WEFT_AND_PROBE));
    }

    static Build of(Path parent, Map<String, String> sources, String... options) throws IOException {
        Path root = Files.createTempDirectory(parent, "a build");
        Path classes = root.resolve("classes");
        List<String> arguments = new ArrayList<>(List.of("-nowarn", "-proc:none", "-d", classes.toString()));
        arguments.addAll(List.of(options));
        if (!arguments.contains("-g:none")) {
            arguments.add("-g");
        }
        for (Map.Entry<String, String> source : sources.entrySet()) {
            Path file = root.resolve(source.getKey() + ".java");
            Files.createDirectories(file.getParent());
            arguments.add(Files.writeString(file, source.getValue()).toString());
        }
        runTool("javac", arguments);
        return new Build(classes);
    }

    /** The text of a file that lies beside these tests' classes. */
    static String resource(String name) {
        try (InputStream in = Build.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String joined(List<Path> path) {
        return path.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    Path file(String className) {
        return classes.resolve(className + ".class");
    }

    /** Weaves in place, as if the named classes came from a library that is not woven. */
    Build weaveExcept(List<String> unwoven) throws IOException {
        List<byte[]> originals = new ArrayList<>();
        for (String name : unwoven) {
            originals.add(Files.readAllBytes(file(name)));
        }
        FolderWeaver.weave(classes, WEFT_AND_PROBE);
        for (int i = 0; i < unwoven.size(); i++) {
            Files.write(file(unwoven.get(i)), originals.get(i));
        }
        return this;
    }

    Build weave() throws IOException {
        return weaveExcept(List.of());
    }

    Path jar() {
        Path jar = classes.resolveSibling("classes.jar");
        runTool("jar", List.of("--create", "--file", jar.toString(), "-C", classes.toString(), "."));
        return jar;
    }

    void delete() throws IOException {
        try (Stream<Path> files = Files.walk(classes.getParent())) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    URLClassLoader newLoader() throws IOException {
        return new URLClassLoader(new URL[] {classes.toUri().toURL()}, Build.class.getClassLoader());
    }

    static Callable<?> instantiate(ClassLoader loader, String name) throws ReflectiveOperationException {
        return (Callable<?>) loader.loadClass(name).getConstructor().newInstance();
    }

    /** Runs the {@code Callable} of that name on a fiber. */
    Probe.Run<?> run(String name) throws Exception {
        try (URLClassLoader loader = newLoader()) {
            return Probe.run(instantiate(loader, name));
        }
    }

    private static void runTool(String name, List<String> arguments) {
        StringWriter log = new StringWriter();
        PrintWriter out = new PrintWriter(log);
        int status = ToolProvider.findFirst(name).orElseThrow().run(out, out, arguments.toArray(String[]::new));
        assertThat(status).as(log.toString()).isZero();
    }

    static Path home(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
