package dev.weft.supervision;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Scheduler;
import dev.weft.io.Framing;
import dev.weft.io.TcpListener;
import dev.weft.io.TcpSocket;
import dev.weft.mailbox.MailboxConfig;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Supervised actors with sockets, and on an agent dispatcher. */
class SupervisedIoTest extends TreeSuite {
    private static final Framing<String> LINES = Framing.lines(16);

    private TcpSocket peer;
    private TcpSocket socket;

    @BeforeEach
    void connect() throws Exception {
        TcpListener listener = TcpListener.bind(system, 0);
        peer = TcpSocket.connect(system, listener.localAddress(), LONG);
        socket = listener.accept();
    }

    @Test
    void aSuccessorGetsNoDataOfItsPredecessorsSocket() throws Exception {
        ChildSpec<Object> child = worker("a");
        ActorRef<Object> ref =
                start(SupervisorSpec.oneForOne("root").child(child)).ref(child);
        hang(ref);
        AtomicInteger made = new AtomicInteger();
        socket.deliverTo(ref, LINES, line -> made.incrementAndGet());
        peer.write(LINES, "one");
        peer.write(LINES, "two");
        eventually().until(() -> made.get() == 2);
        ref.kill();
        assertThat(peer.read()).isNull();
        ref.send("later");
        assertThat(received.take()).isEqualTo("later");
    }

    @Test
    void aSocketHandedOverDuringARestartIsTheSuccessors() throws Exception {
        ChildSpec<Object> child = slowToRestart("a", MailboxConfig.unbounded());
        ActorRef<Object> ref =
                start(SupervisorSpec.oneForOne("root").child(child)).ref(child);
        ref.kill();
        eventually().until(() -> events.contains("?a"));
        socket.deliverTo(ref, LINES, line -> "a line");
        peer.write(LINES, "one");
        gate.complete(true);
        assertThat(received.take()).isEqualTo("a line");
        ref.kill();
        assertThat(peer.read()).isNull();
    }

    @Test
    void aChildOnAnAgentDispatcherStaysOnItsThreadThroughReadsAsksAndRestarts() throws Exception {
        try (Scheduler dispatcher = Scheduler.agentDispatcher("hot", IdleStrategy.parking())) {
            ChildSpec<Object> child = worker("a").scheduler(dispatcher);
            ChildSpec<Object> other = worker("b");
            Supervisor root =
                    start(SupervisorSpec.oneForOne("root").child(child).child(other));
            for (int life = 0; life < 2; life++) {
                CompletableFuture<String> seen = new CompletableFuture<>();
                order(root.ref(child), self -> {
                    String line = socket.read(LINES);
                    ping(root.ref(other));
                    seen.complete(line + " on " + Thread.currentThread().getName());
                });
                peer.write(LINES, "life " + life);
                assertThat(seen.get()).startsWith("life " + life + " on weft-hot-dispatcher");
                root.ref(child).kill();
            }
            system.close();
        }
    }
}
