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
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ActiveSocketTest extends SocketSuite {
    private static Object next(Script self) throws InterruptedException, IOException {
        return ((Received<?>) self.receive()).get();
    }

    private void awaitPump(String text) {
        eventually().until(() -> pumpsWaitingFor(text) > 0);
    }

    private long pumpsWaitingFor(String text) {
        return ((Engine) system.scheduler())
                .tasks().stream()
                        .filter(task -> {
                            Blocker blocker = task.waitingFor();
                            return task.name().startsWith("the reader of")
                                    && blocker != null
                                    && blocker.describe().contains(text);
                        })
                        .count();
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
            assertThat(socket.read()).isNull();
        });
        assertThat(socket.isClosed()).isTrue();
        assertThat(deadLetters).isEmpty();
    }

    static Stream<MailboxConfig> mailboxes() {
        return Stream.concat(Stream.of(MailboxConfig.unbounded()), bounded(4, OverflowPolicy.values()))
                .filter(mailbox -> mailbox.policy() != OverflowPolicy.DISPLACE);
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
        say("data\nmore\n");
        awaitPump("room in the mailbox");
        gate.open();
        full.join();
    }

    @Test
    void aMailboxThatWouldLeaveGapsIsRefused() throws Exception {
        Script lossy = spawn(new MailboxConfig(4, OverflowPolicy.DISPLACE), Script::receive);
        assertThat(thrownBy(() -> socket.deliverTo(lossy.ref(), LINES, received -> received)))
                .hasMessageContaining("DISPLACE");
        say("still here\n");
        assertThat(socket.read(LINES)).isEqualTo("still here");
    }

    @Test
    void manySocketsTogetherLeaveHalfOfTheMailboxToOthersAndEachKeepsItsOrder() throws Exception {
        int sockets = 10;
        Script owner = spawn(new MailboxConfig(8, OverflowPolicy.THROW), self -> {
            gate.pass();
            int[] seen = new int[sockets];
            for (int left = sockets * 20 + 4; left > 0; left--) {
                if (self.receive() instanceof Map.Entry<?, ?> line) {
                    assertThat(((Received<?>) line.getValue()).get()).isEqualTo("" + seen[(int) line.getKey()]++);
                }
            }
        });
        for (int i = 0; i < sockets; i++) {
            int number = i;
            TcpSocket sender = TcpSocket.connect(system, listener.localAddress(), LONG);
            for (int line = 0; line < 20; line++) {
                sender.write(LINES, "" + line);
            }
            listener.accept().deliverTo(owner.ref(), LINES, received -> Map.entry(number, received));
        }
        eventually().until(() -> pumpsWaitingFor("room in the mailbox") == sockets);
        sendAll(owner.ref(), 1, 2, 3, 4);
        gate.open();
        owner.join();
        assertThat(deadLetters).isEmpty();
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
    void aMapperThatFailsClosesTheSocketAndTheOwnerIsTold() throws Exception {
        say("data\n");
        run(self -> {
            socket.deliverTo(self.ref(), LINES, received -> socket.isClosed() ? received : null);
            assertThat(thrownBy(() -> next(self))).hasMessageContaining("the function gave null");
        });
    }

    @Test
    void anOwnerThatCannotBeToldIsKilled() throws Exception {
        Script owner = mortal();
        socket.deliverTo(owner.ref(), LINES, received -> {
            throw boom;
        });
        say("data\n");
        assertThat(peer.getInputStream().read()).isEqualTo(-1);
        assertThat(thrownBy(owner::join)).hasMessageContaining("Killed");
        assertThat(log.records("making a message").get(0).getThrown()).isSameAs(boom);
    }
}
