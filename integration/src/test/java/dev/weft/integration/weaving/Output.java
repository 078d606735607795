package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** How a process ended, and what it printed. */
record Output(int status, String out, String err) {
    /** These JVMs end before the optimising compiler could repay its time. */
    static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private static final String JAVA_HOME = System.getProperty("java.home");

    /** What a test does with a process while it runs. */
    interface Visit {
        void pay(Process process, Path out) throws IOException, InterruptedException;
    }

    static Output ofJava(Path folder, String... arguments) throws IOException, InterruptedException {
        return of(java(folder, arguments));
    }

    static ProcessBuilder java(Path folder, String... arguments) {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.addAll(0, List.of(Path.of(JAVA_HOME, "bin", "java").toString(), QUICK_START));
        ProcessBuilder java = new ProcessBuilder(command).directory(folder.toFile());
        // The JVM announces each of these on standard error.
        java.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return java;
    }

    static Output of(ProcessBuilder launcher) throws IOException, InterruptedException {
        return of(launcher, (process, out) -> {});
    }

    /** Runs on this test's JDK. The time limit allows for a build that must first download its plugins. */
    static Output of(ProcessBuilder launcher, Visit visit) throws IOException, InterruptedException {
        Path out = launcher.directory().toPath().resolve("out.log");
        Path err = out.resolveSibling("err.log");
        launcher.environment().put("JAVA_HOME", JAVA_HOME);
        Process process = launcher.redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            visit.pay(process, out);
            assertThat(process.waitFor(5, TimeUnit.MINUTES))
                    .as("%s ended", launcher.command())
                    .isTrue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        return new Output(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    Output assertSuccess() {
        assertThat(status).as(out + err).isZero();
        return this;
    }

    /** The program printed this result, which names its kind of strand, and no word of a pin or of the weaver. */
    void assertUnpinned(String result) {
        assertThat(assertSuccess().out.lines()).as(err).contains(result);
        assertThat(out + err).doesNotContain("pinned", "woven");
    }
}
