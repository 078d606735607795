package dev.weft.supervision.otp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.LogCapture;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Replays what Erlang/OTP's supervisor did. It has a package of its own, so that only the public API is in reach.
 * {@code -Dotp.traces=FILE} replays another file, and {@code -Dotp.runs=N} repeats the whole.
 */
class OtpTraceTest {
    @RegisterExtension
    final LogCapture log = new LogCapture();

    static Stream<Scenario> scenarios() throws IOException {
        String file = System.getProperty("otp.traces");
        try (InputStream in = file == null
                ? OtpTraceTest.class.getResourceAsStream("/otp-traces.txt")
                : Files.newInputStream(
                        Path.of(System.getProperty("otp.base", "")).resolve(file))) {
            String text = new String(in.readAllBytes(), UTF_8);
            return IntStream.range(0, Integer.getInteger("otp.runs", 2))
                    .boxed()
                    .flatMap(run -> Scenario.parseAll(text).stream());
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("scenarios")
    void doesWhatOtpDoes(Scenario scenario) throws InterruptedException {
        assertThat(Replay.traceOf(scenario)).as(scenario.id()).isEqualTo(scenario.trace());
    }
}
