package dev.weft.examples.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.LogCapture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PipelineTest {
    @RegisterExtension
    final LogCapture log = new LogCapture();

    @Test
    void theTotalsAgreeAndNothingPins() throws Exception {
        assertThat(Pipeline.run(50_000)).isTrue();
        assertThat(log.messages("")).isEmpty();
    }
}
