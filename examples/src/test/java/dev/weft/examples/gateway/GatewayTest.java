package dev.weft.examples.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.LogCapture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GatewayTest {
    @RegisterExtension
    final LogCapture log = new LogCapture();

    @Test
    void everyAnswerIsRightAndNothingPinsOrHasToBeKilled() throws Exception {
        assertThat(Gateway.run(200)).isTrue();
        assertThat(log.messages("")).isEmpty();
    }
}
