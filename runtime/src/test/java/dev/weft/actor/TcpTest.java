package dev.weft.actor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fiber.Fiber;
import dev.weft.io.Framing;
import dev.weft.io.TcpListener;
import dev.weft.io.TcpSocket;
import java.io.DataInputStream;
import java.io.EOFException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ProtocolException;
import java.net.ServerSocket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class TcpTest extends SocketSuite {
    @Test
    void actorsConnectAndEchoFramesOfAnySize() throws Exception {
        Framing<byte[]> frames = Framing.lengthPrefixed(8 << 20);
        Script server = spawn(self -> {
            TcpSocket client = listener.accept();
            for (byte[] frame; (frame = client.read(frames)) != null; ) {
                client.write(frames, frame);
            }
        });
        run(self -> {
            TcpSocket mine = TcpSocket.connect(system, "127.0.0.1", port(), LONG);
            assertThat(mine.remoteAddress()).isEqualTo(listener.localAddress());
            for (int size : new int[] {0, 1, 4, 65_532, 65_536, 8 << 20, 3}) {
                byte[] frame = new byte[size];
                new Random(size).nextBytes(frame);
                mine.write(frames, frame);
                assertThat(Arrays.equals(mine.read(frames, LONG), frame)).isTrue();
            }
            mine.shutdownOutput();
            assertThat(mine.read()).isNull();
        });
        server.join();
    }

    @Test
    void linesMayEndEitherWayAndArriveInPieces() throws Exception {
        Script reader = spawn(self -> {
            List<String> lines = new ArrayList<>();
            for (String line; (line = socket.read(LINES)) != null; ) {
                lines.add(line);
            }
            assertThat(lines).containsExactly("naïve", "", "sixteen bytes ok", "a\rb", "\uFFFD");
            assertThat(socket.read(LINES)).isNull();
        });
        for (byte each : "naïve\r\n\nsixteen bytes ok\r\na\rb\n".getBytes(UTF_8)) {
            peer.getOutputStream().write(each);
            awaitWaiting(reader, "the connection with " + peerAddress());
        }
        peer.getOutputStream().write(new byte[] {-1, '\n'});
        peer.close();
        reader.join();
    }

    @Test
    void aLongLineIsRefusedBeforeItEndsAndThenSkipped() throws Exception {
        run(self -> {
            say("x".repeat(17));
            assertThat(thrownBy(() -> socket.read(LINES)))
                    .isInstanceOf(ProtocolException.class)
                    .hasMessage("Reading from %s failed: a line is longer than the limit of 16 bytes", peerAddress());
            Fiber<?> rest = Fiber.start(() -> Fiber.blocking(() -> {
                say("y".repeat(500_000) + "\nnext\n");
                return 0;
            }));
            assertThat(socket.read(LINES)).isEqualTo("next");
            rest.join();
        });
    }

    @Test
    void aLongFrameIsRefusedByItsLength() throws Exception {
        Framing<byte[]> frames = Framing.lengthPrefixed(2);
        peer.getOutputStream().write(new byte[] {0, 0, 0, 3, 1, 2, 3, 0, 0, 0, 1, 9, -1, -1, -1, -1});
        run(self -> {
            assertThat(thrownBy(() -> socket.read(frames))).hasMessageContainingAll(peerAddress(), "3 bytes", "of 2");
            assertThat(socket.read(frames)).containsExactly(9);
            assertThat(thrownBy(() -> socket.read(frames))).hasMessageContaining("4294967295 bytes");
        });
    }

    @Test
    void aTimeoutKeepsWhatHasComeAndFramingsMix() throws Exception {
        run(self -> {
            say("SEND");
            assertThat(thrownBy(() -> socket.read(LINES, SHORT)))
                    .isInstanceOf(SocketTimeoutException.class)
                    .hasMessage("Reading from %s timed out after 10 ms", peerAddress());
            say(" 3\nabcd");
            assertThat(socket.read(LINES, LONG)).isEqualTo("SEND 3");
            assertThat(socket.read(Framing.exactly(3))).asString().isEqualTo("abc");
            assertThat(socket.read()).asString().isEqualTo("d");
            assertThat(thrownBy(() -> listener.accept(Duration.ZERO))).isInstanceOf(SocketTimeoutException.class);
        });
    }

    @Test
    void anEndInMidLineIsNoLine() throws Exception {
        say("whole\nhal");
        peer.shutdownOutput();
        run(self -> {
            assertThat(socket.read(LINES)).isEqualTo("whole");
            assertThat(thrownBy(() -> socket.read(LINES)))
                    .isInstanceOf(EOFException.class)
                    .hasMessageContainingAll(peerAddress(), "after 3 bytes");
            socket.write(LINES, "bye");
        });
        assertThat(peer.getInputStream().readNBytes(4)).asString().isEqualTo("bye\n");
    }

    @Test
    void aResetReachesTheReaderAndTheWriter() throws Exception {
        Script reader = spawn(self -> {
            assertThat(thrownBy(socket::read))
                    .isInstanceOf(SocketException.class)
                    .hasMessageContainingAll("Reading from " + peerAddress(), "reset");
            assertThat(thrownBy(() -> socket.write(LINES, "anyone?")))
                    .hasMessageContaining("Writing to " + peerAddress());
        });
        awaitWaiting(reader, "the connection");
        reset();
        reader.join();
    }

    @Test
    void aPortInUseAndARefusalNameTheAddress() throws Exception {
        run(self -> {
            assertThat(thrownBy(() -> TcpListener.bind(system, port())))
                    .isInstanceOf(BindException.class)
                    .hasMessageContainingAll("Listening on 127.0.0.1:" + port(), "in use");
            // The peer's port is taken, so nothing else can be listening there.
            assertThat(thrownBy(() -> TcpSocket.connect(system, socket.remoteAddress(), LONG)))
                    .isInstanceOf(ConnectException.class)
                    .hasMessageContainingAll("Connecting to " + peerAddress(), "refused");
        });
    }

    /** A port whose backlog is full does not answer. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aConnectTimesOut() throws Exception {
        try (ServerSocket deaf = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(thrownBy(() -> {
                        for (int i = 0; i < 10; i++) {
                            TcpSocket.connect(system, "127.0.0.1", deaf.getLocalPort(), Duration.ofMillis(100));
                        }
                    }))
                    .isInstanceOf(SocketTimeoutException.class)
                    .hasMessageContainingAll("127.0.0.1:" + deaf.getLocalPort(), "100 ms");
        }
    }

    @Test
    void whatTheFramingDoesNotAllowIsNotSent() throws Exception {
        run(self -> {
            for (String line : List.of("one\ntwo", "one\r", "é".repeat(9))) {
                assertThat(thrownBy(() -> socket.write(LINES, line))).isInstanceOf(IllegalArgumentException.class);
            }
            assertThat(thrownBy(() -> Framing.lines(0))).hasMessageContaining("from 1 to");
            socket.close();
        });
        assertThat(peer.getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void aSlowPeerMakesWritersWaitAndTheirItemsStayWhole() throws Exception {
        socket.setOption(StandardSocketOptions.SO_SNDBUF, 64 << 10);
        List<Script> writers = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            byte[] block = new byte[4 << 20];
            Arrays.fill(block, (byte) i);
            writers.add(spawn(self -> socket.write(block)));
            awaitWaiting(writers.get(i), i == 0 ? "the connection" : "its turn");
        }
        run(self -> assertThat(thrownBy(() -> socket.write(LINES, "late", SHORT)))
                .isInstanceOf(SocketTimeoutException.class));
        for (int i = 0; i < 3; i++) {
            byte[] block = new byte[4 << 20];
            byte[] expected = new byte[block.length];
            Arrays.fill(expected, (byte) i);
            new DataInputStream(peer.getInputStream()).readFully(block);
            assertThat(Arrays.mismatch(block, expected)).isEqualTo(-1);
            writers.get(i).join();
        }
    }

    @Test
    void aWriteThatGivesUpHalfwayClosesTheSocket() throws Exception {
        socket.setOption(StandardSocketOptions.SO_SNDBUF, 64 << 10);
        run(self -> {
            assertThat(thrownBy(() -> socket.write(Framing.chunks(), new byte[16 << 20], SHORT)))
                    .isInstanceOf(SocketTimeoutException.class);
            assertThat(thrownBy(() -> socket.write(LINES, "more"))).hasMessageContaining("a write ended after");
        });
    }

    @Test
    void anInterruptLosesNothingAndLeavesTheSocketOpen() throws Exception {
        say("kept\n");
        run(self -> {
            Thread.currentThread().interrupt();
            assertThat(thrownBy(() -> socket.read(LINES))).isInstanceOf(InterruptedException.class);
            assertThat(socket.read(LINES)).isEqualTo("kept");
        });
    }
}
