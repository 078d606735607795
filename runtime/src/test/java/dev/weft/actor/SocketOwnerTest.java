package dev.weft.actor;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.agent.IdleStrategy;
import dev.weft.io.TcpListener;
import dev.weft.io.TcpSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Who owns a socket, and what ends a wait on it. */
class SocketOwnerTest extends SocketSuite {
    @Test
    void aSocketIsClosedBeforeItsOwnersEndIsTold() throws Exception {
        CompletableFuture<TcpSocket> accepted = new CompletableFuture<>();
        Script owner = spawn(self -> {
            accepted.complete(listener.accept());
            self.receive();
            throw boom;
        });
        try (Socket other = dial()) {
            TcpSocket owned = accepted.get();
            trapping(self -> {
                        self.watch(owner.ref());
                        owner.ref().send("end");
                        self.nextExit();
                        assertThat(thrownBy(owned::read))
                                .hasMessageContaining("its owner, actor \"script\", has ended");
                    })
                    .join();
            assertThat(other.getInputStream().read()).isEqualTo(-1);
        }
        assertThat(listener.isClosed()).isFalse();
    }

    @Test
    void aSocketThatWasHandedOnEndsWithItsLatestOwner() throws Exception {
        Script first = mortal();
        Script second = mortal();
        socket.handTo(first.ref());
        socket.handTo(second.ref());
        end(first, "end");
        assertThat(socket.isClosed()).isFalse();
        end(second, "end");
        assertThat(socket.isClosed()).isTrue();
    }

    @Test
    void handingToAnActorThatIsEndingAlwaysCloses() throws Exception {
        for (int round = 0; round < 100; round++) {
            TcpListener each = TcpListener.bind(system, 0);
            Script owner = spawn(self -> {});
            each.handTo(owner.ref());
            owner.join();
            assertThat(each.isClosed()).isTrue();
        }
    }

    @Test
    void closeWakesEveryWaiter() throws Exception {
        List<Script> waiters = new ArrayList<>();
        for (Step step :
                List.<Step>of(socket::read, socket::read, () -> socket.write(new byte[32 << 20]), listener::accept)) {
            Script waiter = spawn(self -> assertThat(thrownBy(step))
                    .isInstanceOf(SocketException.class)
                    .hasMessageContaining("close() was called"));
            awaitWaiting(waiter, "127.0.0.1");
            waiters.add(waiter);
        }
        socket.close();
        listener.close();
        for (Script waiter : waiters) {
            waiter.join();
        }
    }

    @Test
    void aKillEndsAWaitAndTheNextInLineGoesOn() throws Exception {
        Script first = spawn(self -> socket.read());
        awaitWaiting(first, "the connection");
        Script second = spawn(self -> assertThat(socket.read(LINES)).isEqualTo("mine"));
        awaitWaiting(second, "its turn");
        first.ref().kill();
        assertThat(thrownBy(first::join)).hasMessageContaining("Killed");
        say("mine\n");
        second.join();
    }

    @Test
    void aStopEndsAWaitForInput() throws Exception {
        Script acceptor = spawn(self -> listener.accept());
        awaitWaiting(acceptor, "the listener");
        acceptor.ref().stop();
        assertThat(acceptor.get()).isNull();
        assertThat(listener.isClosed()).isFalse();
    }

    @Test
    void aStopLetsTheMessagesBeforeItBeHandled() throws Exception {
        List<String> answers = new ArrayList<>();
        Script client = spawn(self -> {
            answers.add(socket.read(LINES));
            while (true) {
                answers.add(self.receive() + socket.read(LINES));
            }
        });
        client.ref().send("query: ");
        client.ref().stop();
        awaitWaiting(client, "the connection");
        say("hello\n");
        eventually()
                .until(() -> client.spawned().messageInHand() != null
                        || client.spawned().isOver());
        awaitWaiting(client, "the connection");
        say("answer\n");
        client.join();
        assertThat(answers).containsExactly("hello", "query: answer");
    }

    @Test
    void aPortIsFreeAtOnceAfterACloseOrItsOwnersEnd() throws Exception {
        socket.close();
        for (int round = 0; round < 50; round++) {
            listener.close();
            new ServerSocket(port(), 1, InetAddress.getLoopbackAddress()).close();
            run(self -> TcpListener.bind(system, port()));
            listener = TcpListener.bind(system, port());
        }
        assertThat(listener.isClosed()).isFalse();
    }

    @Test
    void dispatchersStartOnFirstUseAndEndWithTheSystem() throws Exception {
        use(ActorSystem.builder("sockets").ioDispatchers(2).ioIdleStrategy(IdleStrategy::backoff));
        assertThat(thrownBy(socket::read)).hasMessageContaining("system \"test\" has closed");
        assertThat(peer.getInputStream().read()).isEqualTo(-1);
        assertThat(dispatchers()).isEmpty();
        listener = TcpListener.bind(system, 0);
        assertThat(dispatchers()).hasSize(1);
        for (int i = 0; i < 3; i++) {
            TcpSocket.connect(system, listener.localAddress(), LONG).write(LINES, "polled");
            assertThat(listener.accept().read(LINES)).isEqualTo("polled");
        }
        assertThat(dispatchers()).hasSize(2);
        system.close();
        assertThat(dispatchers()).isEmpty();
        assertThat(thrownBy(() -> TcpListener.bind(system, 0))).hasMessageContaining("opens no more sockets");
    }

    @Test
    void aDispatcherThatFailsClosesItsSocketsAndIsReplaced() throws Exception {
        use(ActorSystem.builder("sockets"));
        listener = TcpListener.bind(system, 0);
        dispatchers().get(0).interrupt();
        assertThat(thrownBy(listener::accept)).hasMessageContaining("its I/O dispatcher failed");
        listener = TcpListener.bind(system, 0);
        dial().close();
        assertThat(listener.accept().read()).isNull();
    }

    private static List<Thread> dispatchers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("weft-sockets-io-"))
                .toList();
    }
}
