package dev.weft.bench.weaving;

import dev.weft.weaver.FolderWeaver;
import dev.weft.weaver.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** How the time to weave a folder grows with its classes. A warm JVM shows what the start of a cold one would hide. */
final class WeavingTime {
    private static final List<Integer> SIZES = List.of(10_000, 1_000); // The larger first, to warm this JVM.
    private static final int PER_PACKAGE = 100;

    private static final String STEP = """
            package p0;
            public interface Step { int apply(int value) throws InterruptedException; }""";

    /**
     * Each class calls the one before it, so the only wait, in the first, must spread through all of them. Three of its
     * eight methods are then woven.
     */
    private static final String LINK = """
            package PACKAGE;
            import java.util.*;
            public class NAME implements p0.Step {
                private final Map<String, Integer> counts = new HashMap<>();
                public static int call(int value) throws InterruptedException { PREVIOUS(value); return value + 1; }
                public int apply(int value) throws InterruptedException {
                    long total = 0;
                    for (String key : keys()) {
                        p0.Step step = input -> call(input) + count(key);
                        try { total += step.apply(value); } finally { add(key); }
                    }
                    return (int) total;
                }
                int count(String key) { return counts.getOrDefault(key, 0); }
                void add(String key) { counts.merge(key, 1, Integer::sum); }
                List<String> keys() { return counts.keySet().stream().sorted().toList(); }
                public String toString() { return "NAME of " + counts.size() + ": " + keys(); }
            }""";

    private WeavingTime() {}

    static void measure(Workspace workspace, int launches) throws IOException, InterruptedException {
        for (int size : SIZES) {
            Path unwoven = workspace.compile(writeSources(workspace.newFolder(), size));
            String expected = "Wove " + 3 * (size - 1) + " methods in " + size + " classes";
            Series cold = new Series();
            Series warm = new Series();
            Series again = new Series();
            FolderWeaver.weave(workspace.copy(unwoven), Workspace.WEFT, workspace.newFolder());
            for (int launch = 0; launch < launches; launch++) {
                cold.add(timeCommandLine(workspace, workspace.copy(unwoven), expected));
                Path classes = workspace.copy(unwoven);
                Path originals = workspace.newFolder();
                warm.add(timeInThisJvm(classes, originals, expected));
                again.add(timeInThisJvm(classes, originals, "Nothing to weave in " + size + " classes"));
            }
            print(size, "command line", cold);
            print(size, "warm JVM", warm);
            print(size, "warm, no change", again);
        }
    }

    private static Path writeSources(Path folder, int classes) throws IOException {
        Files.writeString(folder.resolve("Step.java"), STEP);
        String previous = "dev.weft.fiber.Fiber.sleep";
        for (int number = 1; number < classes; number++) {
            String packageName = "p" + number / PER_PACKAGE;
            String name = "Link" + number;
            Files.writeString(
                    folder.resolve(name + ".java"),
                    LINK.replace("PACKAGE", packageName).replace("NAME", name).replace("PREVIOUS", previous));
            previous = packageName + "." + name + ".call";
        }
        return folder;
    }

    private static double timeCommandLine(Workspace workspace, Path classes, String expected)
            throws IOException, InterruptedException {
        return workspace.time(
                expected,
                "-jar",
                Workspace.AGENT_JAR,
                "--class-path",
                Workspace.withWeft(workspace.newFolder()),
                "--originals",
                workspace.newFolder().toString(),
                classes.toString());
    }

    private static double timeInThisJvm(Path classes, Path originals, String expected) {
        long began = System.nanoTime();
        Report report = FolderWeaver.weave(classes, Workspace.WEFT, originals);
        double millis = (System.nanoTime() - began) / 1e6;
        if (!report.summary().equals(expected)) {
            throw new IllegalStateException("'" + expected + "' was expected, not '" + report.summary() + "'");
        }
        return millis;
    }

    private static void print(int size, String way, Series millis) {
        System.out.printf(
                Locale.ROOT,
                "%,6d classes, %-16s %s ms, %.2f ms a class%n",
                size,
                way,
                millis.format("%.0f"),
                millis.median() / size);
    }
}
