package dev.weft.weaver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A folder of classes compiled from source text, and the class path that they were compiled against. */
record Project(Path classes, List<Path> classPath) {
    private static final Pattern TYPE_NAME = Pattern.compile("(?:class|interface|record|enum) (\\w+)");

    /** As much of the run time as weaving looks at. The weaver does not depend on the real one. */
    static Project weft(Path parent) throws IOException {
        return compile(
                parent,
                List.of(),
                """
                package dev.weft.fiber.spi;
                public class Continuation { public static boolean suspend() { return false; } }""",
                "package dev.weft.fiber; public @interface Suspendable {}",
                "package dev.weft.fiber; public class SuspendExecution extends RuntimeException {}",
                """
                package dev.weft.fiber;
                public class Fiber { public static int pause() { dev.weft.fiber.spi.Continuation.suspend(); return 1; } }""");
    }

    /** Compiles another project that depends on this one. */
    Project dependent(String... sources) throws IOException {
        List<Path> path = new ArrayList<>(classPath);
        path.add(classes);
        return compile(classes.getParent().getParent(), path, sources);
    }

    static Project compile(Path parent, List<Path> classPath, String... sources) throws IOException {
        Path root = Files.createTempDirectory(parent, "project");
        Path classes = root.resolve("classes");
        List<String> arguments = new ArrayList<>(List.of("-g", "-proc:none", "-d", classes.toString()));
        arguments.addAll(List.of("-cp", joined(classPath) + File.pathSeparator + classes));
        for (String source : sources) {
            Matcher name = TYPE_NAME.matcher(source);
            assertThat(name.find()).isTrue();
            arguments.add(Files.writeString(root.resolve(name.group(1) + ".java"), source)
                    .toString());
        }
        StringWriter log = new StringWriter();
        PrintWriter out = new PrintWriter(log);
        int status = ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments.toArray(String[]::new));
        assertThat(status).as(log.toString()).isZero();
        return new Project(classes, classPath);
    }

    static String joined(List<Path> path) {
        return path.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    Report weave() {
        return FolderWeaver.weave(classes, classPath);
    }

    Path jar() {
        Path jar = classes.resolveSibling("classes.jar");
        String[] arguments = {"--create", "--file", jar.toString(), "-C", classes.toString(), "."};
        assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments))
                .isZero();
        return jar;
    }

    URL url() throws IOException {
        return classes.toUri().toURL();
    }

    Path file(String className) {
        return classes.resolve(className + ".class");
    }

    ClassNode read(String className) throws IOException {
        return ClassFiles.parse(className, Files.readAllBytes(file(className)), 0);
    }

    MethodNode method(String className, String name) throws IOException {
        return read(className).methods.stream()
                .filter(method -> method.name.equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** The names of the class's woven methods. */
    List<String> woven(String className) throws IOException {
        return WovenMark.on(read(className)).methods().stream()
                .map(signature -> signature.substring(0, signature.indexOf('(')))
                .toList();
    }

    /** Every file's content, by its name within the folder. */
    Map<String, String> snapshot() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (var paths = Files.walk(classes)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(classes.relativize(file).toString(), HexFormat.of().formatHex(Files.readAllBytes(file)));
            }
        }
        return files;
    }
}
