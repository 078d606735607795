package dev.weft.io;

import dev.weft.io.internal.IoDispatcher;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import org.jspecify.annotations.Nullable;

/** A write, made by the caller itself, straight from its own bytes. */
final class Write extends Operation<Boolean> {
    private final TcpSocket socket;
    private final ByteBuffer bytes;
    private final boolean last;

    /** @param last whether to end the output afterwards */
    Write(TcpSocket socket, byte[] bytes, boolean last) {
        super(socket, socket.output);
        this.socket = socket;
        this.bytes = ByteBuffer.wrap(bytes);
        this.last = last;
    }

    /** In slices, since the JDK copies all that it is offered into a buffer which the thread then keeps. */
    @Override
    @Nullable
    Boolean attempt() throws IOException {
        while (bytes.position() < bytes.capacity()) {
            bytes.limit(bytes.position() + Math.min(IoDispatcher.CHUNK, bytes.capacity() - bytes.position()));
            socket.channel.write(bytes);
            if (bytes.hasRemaining()) {
                socket.watch(SelectionKey.OP_WRITE);
                return null;
            }
        }
        if (last) {
            socket.channel.shutdownOutput();
        }
        return true;
    }

    @Override
    void onFailure() {
        if (bytes.position() > 0) {
            socket.abort("a write ended after " + bytes.position() + " of its " + bytes.capacity() + " bytes", null);
        }
    }

    @Override
    String describe() {
        return "Writing to " + Failures.text(socket.remoteAddress());
    }
}
