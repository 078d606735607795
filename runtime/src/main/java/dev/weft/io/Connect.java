package dev.weft.io;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** Connects a new socket, or closes it. */
final class Connect extends Operation<TcpSocket> {
    private final TcpSocket socket;

    Connect(TcpSocket socket) {
        super(socket, socket.output);
        this.socket = socket;
    }

    @Override
    @Nullable
    TcpSocket attempt() throws IOException {
        SocketChannel channel = socket.channel;
        if ((!channel.isConnectionPending() && channel.connect(socket.remoteAddress())) || channel.finishConnect()) {
            socket.unwatch(SelectionKey.OP_CONNECT); // or a connected channel would be ready in every cycle
            socket.beginReading();
            return socket;
        }
        socket.watch(SelectionKey.OP_CONNECT);
        return null;
    }

    @Override
    void onFailure() {
        socket.abort("it was never connected", null);
    }

    @Override
    String describe() {
        return "Connecting to " + Failures.text(socket.remoteAddress());
    }
}
