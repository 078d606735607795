package dev.weft.remote.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A node keeps an encoder for each of many threads, so what one holds on to adds up. */
class EncoderTest {
    private final Encoder encoder = new Encoder(new Types(List.of(), Map.of()), 4 << 20);

    private byte[] bufferAfterSending(int bytes) {
        encoder.out.reset();
        encoder.write(new byte[bytes]);
        encoder.trimFor(encoder.out.position());
        return encoder.out.getBuffer();
    }

    @Test
    void itKeepsALargeBufferOnlyWhileMessagesAreLarge() {
        byte[] grown = bufferAfterSending(100_000);

        assertThat(bufferAfterSending(90_000)).isSameAs(grown);
        assertThat(bufferAfterSending(100).length).isLessThan(1_000);
    }

    @Test
    void itKeepsNoHugeBufferAndCanGrowAgain() {
        assertThat(bufferAfterSending(1 << 20).length).isLessThan(1_000);
        assertThat(bufferAfterSending(100_000).length).isGreaterThan(100_000);
    }
}
