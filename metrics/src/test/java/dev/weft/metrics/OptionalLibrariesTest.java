package dev.weft.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs a program on the module path, with only the libraries that it uses. */
class OptionalLibrariesTest {
    private static final String REQUIRED =
            "(scheduler|mailbox|runtime|metrics)/target/classes|weft-(scheduler|mailbox|runtime)-[^/]*"
                    + "|micrometer-(core|commons|observation)-[^/]*|HdrHistogram-[^/]*";

    @TempDir
    Path folder;

    @Test
    void theBinderNeedsMicrometerAlone() throws Exception {
        assertThat(run(REQUIRED, """
                        var registry = new io.micrometer.core.instrument.simple.SimpleMeterRegistry();
                        try (var system = builder.build(); var metrics = new dev.weft.metrics.WeftMetrics(system)) {
                            metrics.bindTo(registry);
                            System.out.print(registry.get("weft.actor.alive").gauge().value());
                        }
                        """)).isEqualTo("0.0");
    }

    @Test
    void theMdcNeedsSlf4jAlone() throws Exception {
        assertThat(run(REQUIRED + "|slf4j-api-[^/]*|logback-[^/]*", """
                        try (var system = new dev.weft.metrics.Propagation().mdc("request").addTo(builder).build()) {
                            var actor = new dev.weft.actor.BasicActor<String, String>("till") {
                                protected String doRun() {
                                    return org.slf4j.MDC.get("actor");
                                }
                            };
                            system.spawnThread(actor);
                            System.out.print(actor.get());
                        }
                        """)).isEqualTo("till");
    }

    private String run(String libraries, String body) throws Exception {
        String path = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> entry.replace(File.separatorChar, '/').matches(".*/(" + libraries + ")"))
                .collect(Collectors.joining(File.pathSeparator));
        Path source = Files.writeString(folder.resolve("Main.java"), """
                public class Main {
                    public static void main(String[] args) throws Exception {
                        var builder = dev.weft.actor.ActorSystem.builder("shop");
                        %s
                    }
                }
                """.formatted(body));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process process = new ProcessBuilder(
                        java, "-XX:TieredStopAtLevel=1", "-p", path, "--add-modules=ALL-MODULE-PATH", source.toString())
                .redirectErrorStream(true)
                .start();
        try {
            return process.inputReader().lines().collect(Collectors.joining("\n"));
        } finally {
            process.destroyForcibly();
        }
    }
}
