package dev.weft.bench.pekko;

import dev.weft.bench.work.Sample;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.pekko.serialization.ByteBufferSerializer;
import org.apache.pekko.serialization.SerializerWithStringManifest;

/** Writes a sample straight into Artery's buffer, with no manifest. */
public final class SampleSerializer extends SerializerWithStringManifest implements ByteBufferSerializer {
    private static final int BYTES = Long.BYTES + Integer.BYTES + Double.BYTES;

    @Override
    public int identifier() {
        return 1_000;
    }

    @Override
    public String manifest(Object message) {
        return "";
    }

    @Override
    public void toBinary(Object message, ByteBuffer buffer) {
        Sample sample = (Sample) message;
        buffer.putLong(sample.number()).putInt(sample.sensor()).putDouble(sample.value());
    }

    @Override
    public Object fromBinary(ByteBuffer buffer, String manifest) {
        return new Sample(buffer.getLong(), buffer.getInt(), buffer.getDouble());
    }

    @Override
    public byte[] toBinary(Object message) {
        byte[] bytes = new byte[BYTES];
        toBinary(message, ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
        return bytes;
    }

    @Override
    public Object fromBinary(byte[] bytes, String manifest) {
        return fromBinary(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), manifest);
    }
}
