package dev.weft.cluster.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.remote.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A JVM of the run. It halts at the end of its input, so it cannot outlive the test's JVM, however that ends. */
final class Child {
    /** The same holds for a pause: this shell ends it at the end of its own input. */
    private static final String PAUSE = "trap '' HUP INT TERM PIPE; kill -STOP $0 && echo; read end; kill -CONT $0";

    private final Path log;
    private final Process process;

    /** It finds names in the hosts file alone. */
    Child(Path log, Path hosts, Class<?> main, Object... arguments) throws IOException {
        this.log = log;
        List<String> flags = List.of(
                "-Xmx128m",
                "-Djdk.net.hosts.file=" + hosts,
                "-Djava.util.logging.SimpleFormatter.format=%1$tT.%1$tL %4$s %5$s%6$s%n");
        process = Jvm.start(flags, log, main, arguments);
    }

    /** For the child's main. The future completes when the child is asked to end. */
    static CompletableFuture<?> followParent() {
        CompletableFuture<Boolean> asked = new CompletableFuture<>();
        daemon(() -> {
            try {
                while (System.in.read() >= 0) {
                    asked.complete(true);
                }
            } catch (IOException gone) {
                // As at the end.
            }
            Runtime.getRuntime().halt(1);
        });
        return asked;
    }

    static void daemon(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
    }

    void askToEnd() throws IOException {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
    }

    void awaitEnd() throws InterruptedException {
        assertThat(process.waitFor(Stage.PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("the JVM of %s ends", log)
                .isTrue();
        assertThat(process.exitValue())
                .as("the exit code of the JVM of %s", log)
                .isZero();
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Stops the JVM until the result is closed. */
    AutoCloseable pause() throws IOException {
        Process shell = new ProcessBuilder("sh", "-c", PAUSE, Long.toString(process.pid())).start();
        assertThat(shell.getInputStream().read()).as("the pause begins").isEqualTo('\n');
        return () -> {
            shell.getOutputStream().close();
            assertThat(shell.waitFor()).as("the pause ends").isZero();
        };
    }
}
