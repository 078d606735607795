package dev.weft.actor;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.io.Framing;
import dev.weft.io.TcpListener;
import dev.weft.io.TcpSocket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** One connection: Weft's end, which no actor owns yet, and a plain socket as its peer. */
abstract class SocketSuite extends ActorSuite {
    static final Framing<String> LINES = Framing.lines(16);

    TcpListener listener;
    TcpSocket socket;
    Socket peer;

    @BeforeEach
    void connect() throws Exception {
        listener = TcpListener.bind(system, 0);
        peer = dial();
        socket = listener.accept();
    }

    @AfterEach
    void hangUp() throws IOException {
        peer.close();
    }

    Socket dial() throws IOException {
        Socket dialled = new Socket(InetAddress.getLoopbackAddress(), port());
        dialled.setTcpNoDelay(true);
        dialled.setSoTimeout(30_000);
        return dialled;
    }

    int port() {
        return listener.localAddress().getPort();
    }

    void say(String text) throws IOException {
        peer.getOutputStream().write(text.getBytes(UTF_8));
    }

    String peerAddress() {
        return "127.0.0.1:" + peer.getLocalPort();
    }

    void reset() throws IOException {
        peer.setSoLinger(true, 0);
        peer.close();
    }
}
