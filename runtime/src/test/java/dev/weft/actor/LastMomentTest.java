package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.channel.Channel;
import dev.weft.channel.Channels;
import dev.weft.channel.Select;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.SkippingEngine;
import dev.weft.io.UdpSocket;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What comes in time is no timeout, even if the waiter loses its processor between its look and the clock. */
class LastMomentTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(1);

    private final SkippingEngine engine = new SkippingEngine();

    private void run(Script.Body body) throws Exception {
        Script script = new Script(body);
        new LocalSystem(ActorSystem.builder("last-moment").scheduler(engine)).spawnThread(script);
        script.join();
        assertThat(engine.pauses).contains(TIMEOUT.toNanos() + " ns");
    }

    @Test
    void aReceive() throws Exception {
        run(self -> {
            engine.atTheLastMoment(() -> self.ref().post("in time"));
            assertThat(self.receive(TIMEOUT)).isEqualTo("in time");
        });
    }

    @Test
    void aSelectiveReceive() throws Exception {
        run(self -> {
            engine.atTheLastMoment(() -> self.ref().post("in time"));
            assertThat(self.receive(TIMEOUT, String.class)).isEqualTo("in time");
        });
    }

    @Test
    void aSelect() throws Exception {
        Channel<String> channel = Channels.newChannel(1);
        run(self -> {
            engine.atTheLastMoment(() -> channel.trySend("in time"));
            String result = Select.byPriority(
                    Select.receive(channel, message -> message), Select.timeout(TIMEOUT, () -> "timeout"));
            assertThat(result).isEqualTo("in time");
        });
    }

    @Test
    void aJoin() throws Exception {
        Latch end = new Latch("an end");
        run(self -> {
            engine.atTheLastMoment(end::open);
            assertThat(end.await(engine.deadlineIn(TIMEOUT.toNanos()))).isTrue();
        });
    }

    @Test
    void aSocket() throws Exception {
        try (ActorSystem real = ActorSystem.builder("sockets").build();
                UdpSocket socket = UdpSocket.bind(real, 0)) {
            run(self -> {
                engine.atTheLastMoment(() -> sendTo(socket, new byte[] {7}));
                assertThat(socket.receive(TIMEOUT).bytes()).containsExactly(7);
            });
        }
    }

    private static void sendTo(UdpSocket socket, byte[] bytes) {
        try (DatagramSocket sender = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            sender.send(new DatagramPacket(bytes, bytes.length, socket.localAddress()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
