package dev.weft.remote.transport;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One connection of a {@link Transport}, for its loop alone. Its {@code toString} says where the other end is. */
public interface Wire {
    /** Is told of a wire, on the loop. */
    interface Listener {
        /** Comes before any bytes, though perhaps before the transport's own handshake has ended. */
        void onOpen(Wire wire);

        /** The buffer is lent for the call. */
        void onBytes(ByteBuffer bytes);

        void onWritable();

        /** The last call. No cause means an orderly end, by either side. */
        void onClosed(@Nullable Throwable cause);
    }

    /** Copies the bytes, and keeps them until the next flush. */
    void write(byte[] bytes);

    void flush();

    /** False while much that was flushed is still unsent. Writes are taken regardless. */
    boolean isWritable();

    /** Drops what the operating system has not taken. */
    void close();
}
