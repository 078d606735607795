package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream into frames. Its buffer grows with the bytes that have come, never with a length that they declare. */
final class Framer {
    private static final int KEPT_BYTES = 256 << 10;

    /** The body of the frame that {@link #next} gave last. */
    final Input body = new Input();

    private byte[] buffer = new byte[0];
    private int start;
    private int end;

    void add(ByteBuffer bytes) {
        int count = bytes.remaining();
        if (count > buffer.length - end) {
            int needed = end - start + count;
            byte[] moved = needed <= buffer.length ? buffer : new byte[Math.max(needed, buffer.length * 3 / 2)];
            System.arraycopy(buffer, start, moved, 0, end - start);
            buffer = moved;
            end -= start;
            start = 0;
        }
        bytes.get(buffer, end, count);
        end += count;
    }

    /** Null if no whole frame has come. */
    @Nullable
    Frame next(int limit) {
        if (end - start < Integer.BYTES) {
            shrink();
            return null;
        }
        body.setBuffer(buffer, start, Integer.BYTES);
        int length = body.readInt();
        if (length < 1 || length > limit) {
            throw new Violation("a frame of " + Integer.toUnsignedString(length)
                    + " bytes is not from 1 to the limit of " + limit
                    + (limit == Limits.EARLY_FRAME ? ". Is it from a Weft node, with TLS on both or neither?" : ""));
        }
        if (length > end - start - Integer.BYTES) {
            return null;
        }
        body.setBuffer(buffer, start + Integer.BYTES, length);
        start += Integer.BYTES + length;
        return Frame.withCode(body.readByte());
    }

    private void shrink() {
        if (buffer.length > KEPT_BYTES) {
            buffer = Arrays.copyOfRange(buffer, start, end);
            body.setBuffer(buffer);
            end -= start;
            start = 0;
        } else if (start == end) {
            start = 0;
            end = 0;
        }
    }
}
