package dev.weft.examples.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class OversoldTest {
    @Test
    void theRaceIsFoundReplayedAndCured() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(Oversold.run(new PrintStream(out, true, UTF_8))).isTrue();
        assertThat(out.toString(UTF_8)).contains("no teapot is sold twice", "SWITCH", "sequenceDiagram");
    }
}
