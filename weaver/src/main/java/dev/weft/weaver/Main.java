package dev.weft.weaver;

import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command line. Exits with 1 if the folder cannot be woven, and with 2 if the arguments make no sense. */
public final class Main {
    private static final String USAGE =
            "Usage: java -jar weft-weaver-agent.jar [--class-path PATH] [--originals DIR] FOLDER";
    private static final List<String> CLASS_PATH = List.of("--class-path", "-classpath", "-cp");

    private Main() {}

    /** Takes {@code [--class-path PATH] [--originals DIR] FOLDER}. */
    public static void main(String[] arguments) {
        System.exit(run(List.of(arguments), System.out, System.err));
    }

    static int run(List<String> arguments, PrintStream out, PrintStream err) {
        if (arguments.equals(List.of("--help"))) {
            out.println(USAGE);
            return 0;
        }
        String classPath = null;
        String originals = null;
        List<String> rest = arguments;
        for (; rest.size() > 2; rest = rest.subList(2, rest.size())) {
            if (classPath == null && CLASS_PATH.contains(rest.get(0))) {
                classPath = rest.get(1);
            } else if (originals == null && rest.get(0).equals("--originals")) {
                originals = rest.get(1);
            } else {
                break;
            }
        }
        if (rest.size() != 1 || rest.get(0).startsWith("-")) {
            err.println(USAGE);
            return 2;
        }
        try {
            Path folder = Path.of(rest.get(0));
            List<Path> entries = classPath == null ? List.of() : entriesOf(classPath);
            Report report = originals == null
                    ? FolderWeaver.weave(folder, entries)
                    : FolderWeaver.weave(folder, entries, Path.of(originals));
            report.warnings().forEach(warning -> err.println("warning: " + warning.message()));
            out.println(report.summary());
            return 0;
        } catch (WeavingException | InvalidPathException e) {
            err.println("error: " + e.getMessage());
            return 1;
        }
    }

    private static List<Path> entriesOf(String classPath) {
        return Pattern.compile(File.pathSeparator, Pattern.LITERAL)
                .splitAsStream(classPath)
                .filter(entry -> !entry.isEmpty())
                .flatMap(entry -> expand(entry).stream())
                .toList();
    }

    /** As for the JVM, a last segment of {@code *} stands for the jars in that folder, if there is such a folder. */
    private static List<Path> expand(String entry) {
        if (!entry.equals("*") && !entry.endsWith("/*") && !entry.endsWith(File.separator + "*")) {
            return List.of(Path.of(entry));
        }
        Path folder = Path.of(entry.substring(0, entry.length() - 1));
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file ->
                            file.toString().endsWith(".jar") || file.toString().endsWith(".JAR"))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw WeavingException.ofFileSystem(folder, "cannot be listed", e);
        }
    }
}
