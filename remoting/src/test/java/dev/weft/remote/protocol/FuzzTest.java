package dev.weft.remote.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.remote.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the {@link Fuzzer} in a small heap. {@code -Dweft.rounds} and {@code -Dweft.seed} make longer and other runs. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("weft.rounds", 5_000);

    @Test
    @Timeout(value = 30, unit = TimeUnit.MINUTES)
    void damagedFramesNeitherHangNorExhaustANode(@TempDir Path folder) throws Exception {
        Path errors = folder.resolve("errors");
        Process fuzzer = Jvm.start(
                List.of("-Xmx64m", "-XX:+ExitOnOutOfMemoryError"),
                errors,
                Fuzzer.class,
                Long.getLong("weft.seed", 1),
                ROUNDS);
        try {
            String output = new String(fuzzer.getInputStream().readAllBytes(), UTF_8).strip();
            assertThat(errors).content().isEmpty();
            assertThat(fuzzer.waitFor()).as(output).isZero();
            assertThat(output.split(" "))
                    .as("messages delivered, messages skipped, connections")
                    .hasSize(3)
                    .allMatch(count -> Integer.parseInt(count) > ROUNDS / 50);
        } finally {
            fuzzer.destroyForcibly();
        }
    }
}
