package dev.weft.actor;

import static dev.weft.testing.Schedulers.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Engine;
import dev.weft.io.Framing;
import dev.weft.io.Received;
import dev.weft.io.TcpSocket;
import dev.weft.mailbox.MailboxConfig;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.StandardSocketOptions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ActiveSocketTest extends SocketSuite {
    private static Object next(Script self) throws InterruptedException, IOException {
        return ((Received<?>) self.receive()).get();
    }

    private void awaitPump(String text) {
        eventually()
                .until(() -> ((Engine) system.scheduler()).tasks().stream().anyMatch(task -> {
                    Blocker blocker = task.waitingFor();
                    return task.name().startsWith("the reader of")
                            && blocker != null
                            && blocker.describe().contains(text);
                }));
    }

    @Test
    void eachOutcomeOfAReadIsAMessage() throws Exception {
        say("one\n" + "x".repeat(20) + "\ntwo\n");
        peer.shutdownOutput();
        run(self -> {
            socket.deliverTo(self.ref(), LINES, received -> received);
            assertThat(next(self)).isEqualTo("one");
            assertThat(thrownBy(() -> next(self))).isInstanceOf(ProtocolException.class);
            assertThat(next(self)).isEqualTo("two");
            assertThat(next(self)).isNull();
        });
        assertThat(socket.isOpen()).isFalse();
        assertThat(deadLetters).isEmpty();
    }

    static Stream<MailboxConfig> mailboxes() {
        return Stream.concat(Stream.of(MailboxConfig.unbounded()), bounded(4, OverflowPolicy.values()));
    }

    @ParameterizedTest
    @MethodSource("mailboxes")
    void anActorThatFallsBehindStopsThePeerAndLosesNothing(MailboxConfig mailbox) throws Exception {
        Framing<byte[]> blocks = Framing.exactly(4096);
        int count = 400;
        TcpSocket sender = TcpSocket.connect(system, listener.localAddress(), LONG);
        TcpSocket receiver = listener.accept();
        sender.setOption(StandardSocketOptions.SO_SNDBUF, 128 << 10);
        receiver.setOption(StandardSocketOptions.SO_RCVBUF, 128 << 10);
        Script slow = spawn(mailbox, self -> {
            receiver.deliverTo(self.ref(), blocks, received -> received);
            gate.pass();
            for (int i = 0; i < count; i++) {
                assertThat(((byte[]) next(self))[0]).isEqualTo((byte) i);
            }
        });
        Script writer = spawn(self -> {
            for (int i = 0; i < count; i++) {
                byte[] block = new byte[4096];
                block[0] = (byte) i;
                sender.write(blocks, block);
            }
        });
        awaitPump("room in the mailbox");
        awaitWaiting(writer, "the connection");
        assertThat(slow.spawned().ref.mailbox.depth()).isEqualTo(mailbox.size() < 0 ? 32 : 2);
        gate.open();
        slow.join();
        assertThat(deadLetters).isEmpty();
    }

    @Test
    void dataWaitsBehindAMailboxThatOthersHaveFilled() throws Exception {
        Script full = spawn(new MailboxConfig(2, OverflowPolicy.THROW), self -> {
            gate.pass();
            assertThat(self.receive()).isEqualTo(1);
            assertThat(self.receive()).isEqualTo(2);
            assertThat(next(self)).isEqualTo("data");
        });
        sendAll(full.ref(), 1, 2);
        socket.deliverTo(full.ref(), LINES, received -> received);
        say("data\n");
        awaitPump("room in the mailbox");
        gate.open();
        full.join();
    }

    @Test
    void displacedDataEndsTheStreamWithAnErrorAndNotAGap() throws Exception {
        Script slow = spawn(new MailboxConfig(4, OverflowPolicy.DISPLACE), self -> {
            gate.pass();
            Object first = self.receive();
            while (first instanceof Integer) {
                first = self.receive();
            }
            assertThat(thrownBy(((Received<?>) first)::get)).hasMessageContaining("was lost from the mailbox");
        });
        socket.deliverTo(slow.ref(), LINES, received -> received);
        say("a\nb\nc\n");
        awaitPump("room in the mailbox");
        sendAll(slow.ref(), 1, 2, 3);
        gate.open();
        slow.join();
    }

    @Test
    void switchingModesLosesAndRepeatsNothing() throws Exception {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < 2_000; i++) {
            lines.append(i).append('\n');
        }
        peer.getOutputStream().write(lines.toString().getBytes(UTF_8));
        run(self -> {
            for (int expected = 0; expected < 1_900; ) {
                socket.deliverTo(self.ref(), LINES, received -> received);
                assertThat(thrownBy(socket::read)).hasMessageContaining("Call stopDelivering first");
                assertThat(next(self)).isEqualTo(String.valueOf(expected++));
                socket.stopDelivering();
                for (Object queued : self.drain()) {
                    assertThat(((Received<?>) queued).get()).isEqualTo(String.valueOf(expected++));
                }
                assertThat(socket.read(LINES)).isEqualTo(String.valueOf(expected++));
            }
        });
    }

    @Test
    void aResetIsTheLastMessageButACloseIsNone() throws Exception {
        run(self -> {
            TcpSocket other = TcpSocket.connect(system, listener.localAddress(), LONG);
            other.deliverTo(self.ref(), LINES, received -> "from the closed one");
            other.close();
            other.stopDelivering();
            socket.deliverTo(self.ref(), LINES, received -> received);
            reset();
            assertThat(thrownBy(() -> next(self))).hasMessageContainingAll(peerAddress(), "reset");
            socket.stopDelivering();
            assertThat(self.drain()).isEmpty();
        });
    }

    @Test
    void aMapperThatThrowsClosesTheSocket() throws Exception {
        socket.deliverTo(mortal().ref(), LINES, received -> {
            throw boom;
        });
        say("data\n");
        assertThat(peer.getInputStream().read()).isEqualTo(-1);
        assertThat(log.records("making a message").get(0).getThrown()).isSameAs(boom);
    }
}
