package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.io.Datagram;
import dev.weft.io.Io;
import dev.weft.io.Received;
import dev.weft.io.UdpSocket;
import java.net.BindException;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UdpAndFileTest extends ActorSuite {
    @Test
    void packetsKeepTheirBoundsAndTellTheirSender() throws Exception {
        UdpSocket server = UdpSocket.bind(system, 0);
        Script echo = spawn(self -> {
            server.deliverTo(self.ref(), received -> received);
            while (true) {
                Datagram packet = (Datagram) ((Received<?>) self.receive()).get();
                server.send(packet.bytes(), packet.sender());
            }
        });
        run(self -> {
            UdpSocket client = UdpSocket.bind(system, 0);
            for (int size : new int[] {0, 1, 9_000}) {
                client.send(new byte[size], server.localAddress(), LONG);
                Datagram answer = client.receive();
                assertThat(answer.bytes()).hasSize(size);
                assertThat(answer.sender()).isEqualTo(server.localAddress());
            }
            assertThat(thrownBy(() -> client.receive(SHORT))).isInstanceOf(SocketTimeoutException.class);
        });
        echo.ref().stop();
        echo.join();
        assertThat(server.isClosed()).isTrue();
    }

    @Test
    void udpErrorsNameTheAddress() throws Exception {
        UdpSocket socket = UdpSocket.bind(system, 0);
        int port = socket.localAddress().getPort();
        Script waiter = spawn(self -> {
            assertThat(thrownBy(() -> UdpSocket.bind(system, port)))
                    .isInstanceOf(BindException.class)
                    .hasMessageContaining("127.0.0.1:" + port);
            assertThat(thrownBy(() -> socket.send(new byte[65_530], socket.localAddress())))
                    .hasMessageContaining("Sending 65530 bytes to 127.0.0.1:" + port);
            assertThat(thrownBy(socket::receive)).isInstanceOf(SocketException.class);
        });
        awaitWaiting(waiter, "the UDP socket");
        socket.close();
        waiter.join();
    }

    @Test
    void filesAndNamesGoThroughTheBlockingPool(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("data");
        run(self -> {
            assertThat(thrownBy(() -> Io.readFile(file)))
                    .isInstanceOf(NoSuchFileException.class)
                    .hasMessageContaining(file.toString())
                    .hasStackTraceContaining("ThreadPoolExecutor");
            Io.writeFile(file, new byte[] {1});
            Io.writeFile(file, new byte[] {2}, StandardOpenOption.APPEND);
            assertThat(Io.readFile(file)).containsExactly(1, 2);
            assertThat(Io.lookup("localhost")).isNotEmpty().allMatch(InetAddress::isLoopbackAddress);
        });
    }
}
