package dev.weft.bench.weaving;

import dev.weft.weaver.FolderWeaver;
import dev.weft.weaver.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * How the time to weave a folder grows with its classes. A warm JVM shows what the start of a cold one would hide. There
 * the small folder is woven ten times for each weaving of the large one, so that both meet as much of the machine's noise.
 * The weaving thread's time in user mode and the collector's pauses are given apart; the rest is mostly the file system's.
 */
final class WeavingTime {
    private static final int SMALL = 1_000;
    private static final int LARGE = 10_000;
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
        Subject small = new Subject(workspace, SMALL);
        Subject large = new Subject(workspace, LARGE);
        large.timeInThisJvm(); // to warm it
        for (int launch = 0; launch < launches; launch++) {
            small.measure();
            large.measure();
        }
        small.print();
        large.print();
    }

    /** A folder of unwoven classes, of which each run weaves a copy, and the times of those runs. */
    private static final class Subject {
        private final Workspace workspace;
        private final int size;
        private final Path unwoven;
        private final String expected;
        private final Series cold = new Series();
        private final Series warm = new Series();
        private final Series own = new Series();
        private final Series collecting = new Series();

        Subject(Workspace workspace, int size) throws IOException {
            this.workspace = workspace;
            this.size = size;
            this.unwoven = workspace.compile(writeSources(workspace.newFolder(), size));
            this.expected = "Wove " + 3 * (size - 1) + " methods in " + size + " classes";
        }

        void measure() throws IOException, InterruptedException {
            cold.add(timeCommandLine());
            int runs = LARGE / size;
            Clocks total = new Clocks(0, 0, 0);
            for (int run = 0; run < runs; run++) {
                total = total.plus(timeInThisJvm());
            }
            warm.add(total.wall() / runs);
            own.add(total.user() / runs);
            collecting.add(total.collector() / runs);
        }

        private double timeCommandLine() throws IOException, InterruptedException {
            String[] arguments = {
                "-jar",
                Workspace.AGENT_JAR,
                "--class-path",
                Workspace.withWeft(workspace.newFolder()),
                "--originals",
                workspace.newFolder().toString(),
                workspace.copy(unwoven).toString()
            };
            return workspace.time(expected, arguments).millis();
        }

        Clocks timeInThisJvm() throws IOException {
            Path classes = workspace.copy(unwoven);
            Path originals = workspace.newFolder();
            Clocks began = Clocks.now();
            Report report = FolderWeaver.weave(classes, Workspace.WEFT, originals);
            Clocks spent = Clocks.now().minus(began);
            if (!report.summary().equals(expected)) {
                throw new IllegalStateException("'" + expected + "' was expected, not '" + report.summary() + "'");
            }
            return spent;
        }

        void print() {
            print("command line", cold);
            print("warm JVM", warm);
            print("  weaver", own);
            print("  collector", collecting);
        }

        private void print(String way, Series millis) {
            System.out.printf(
                    Locale.ROOT,
                    "%,6d classes, %-12s %s ms, %.2f ms a class%n",
                    size,
                    way,
                    millis.format("%.0f"),
                    millis.median() / size);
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
}
