package dev.weft.bench.loom;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** An echo server with a virtual thread and a direct buffer for each connection. */
public final class LoomEcho {
    private LoomEcho() {}

    public static InetSocketAddress start() throws IOException {
        ServerSocketChannel listener =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 4096);
        Thread.startVirtualThread(() -> {
            try {
                while (true) {
                    SocketChannel socket = listener.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
                    Thread.startVirtualThread(() -> echo(socket));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return (InetSocketAddress) listener.getLocalAddress();
    }

    private static void echo(SocketChannel socket) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(1024);
        try (socket) {
            while (socket.read(buffer.clear()) >= 0) {
                socket.write(buffer.flip());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
