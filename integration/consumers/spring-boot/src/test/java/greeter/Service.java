package greeter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.core.ConditionFactory;

/** The packaged jar with the {@link Levers}, in a JVM of its own, on a free port of loopback. */
final class Service implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    private static final Pattern PORT = Pattern.compile("Tomcat started on port (\\d+)");

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Path log = Files.createTempFile(Path.of("target"), "service", ".log");
    private final Process process;
    private final String base;

    Service(Duration askTimeout) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dloader.path=target/test-classes",
                        "-cp",
                        "target/greeter-1.jar",
                        "org.springframework.boot.loader.launch.PropertiesLauncher",
                        "--server.port=0",
                        "--greeter.timeout=" + askTimeout)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        eventually().until(() -> !process.isAlive() || log().contains("The levers are ready"));
        Matcher port = PORT.matcher(log());
        assertThat(port.find()).as(log()).isTrue();
        base = "http://127.0.0.1:" + port.group(1);
        eventually().until(() -> get("/actuator/health/readiness").statusCode() == 200);
    }

    static ConditionFactory eventually() {
        return await().atMost(PATIENCE).pollInterval(Duration.ofMillis(20));
    }

    CompletableFuture<HttpResponse<String>> request(String path) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(base + path)).timeout(PATIENCE).build();
        return client.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    }

    HttpResponse<String> get(String path) {
        return request(path).join();
    }

    void pull(String lever) throws IOException {
        process.getOutputStream().write((lever + "\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
    }

    String log() throws IOException {
        return Files.readString(log);
    }

    void awaitLog(String text) {
        eventually().untilAsserted(() -> assertThat(log()).contains(text));
    }

    /** Unlike {@code Process.destroy}, it leaves standard input open. */
    void sigterm() {
        process.toHandle().destroy();
    }

    void awaitExit() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).isTrue();
    }

    @Override
    public void close() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }
}
