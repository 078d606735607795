package dev.weft.remote;

import static dev.weft.testing.Queues.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ContextPropagator;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.Statistics.OfPeer;
import dev.weft.fiber.Fiber;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.UnaryOperator;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Contexts, statistics and events across nodes. */
class OperationsTest extends RemoteSuite {
    private static final ThreadLocal<Object> TRACE = new ThreadLocal<>();
    private static final ThreadLocal<Object> OTHER = new ThreadLocal<>();

    private Site tracing(String other, UnaryOperator<NodeBuilder> settings) throws Exception {
        return new Site(
                ActorSystem.builder("site")
                        .propagate(other, ContextPropagator.of(OTHER))
                        .propagate("trace", ContextPropagator.of(TRACE)),
                settings);
    }

    private static ActorRef<Object> reporter(Site site, BlockingQueue<String> seen) {
        return site.system.spawn(new BasicActor<Object, Void>() {
            @Override
            protected Void doRun() throws InterruptedException {
                while (true) {
                    Object message = receive();
                    Fiber.sleep(1);
                    if (message instanceof Question question) {
                        question.reply().send(TRACE.get());
                    } else {
                        seen.add(message + " " + TRACE.get() + " " + OTHER.get());
                    }
                }
            }
        });
    }

    @AfterEach
    void clear() {
        TRACE.remove();
        OTHER.remove();
    }

    @Test
    void stringsCrossByTheNameOfTheirPropagator() throws Exception {
        BlockingQueue<String> seen = new LinkedBlockingQueue<>();
        Site server = tracing("the server's", builder -> builder);
        ActorRef<Object> far = tracing("the client's", builder -> builder).refTo(server, reporter(server, seen));

        TRACE.set("é\n1");
        OTHER.set("unknown there");
        far.send("a");
        assertThat(question(far).get()).isEqualTo("é\n1");
        TRACE.set(42);
        far.send("b");

        assertThat(take(seen, 2)).containsExactly("a é\n1 null", "b null null");
    }

    @Test
    void aContextCountsTowardsTheSizeOfItsMessage() throws Exception {
        Site server = site();
        ActorRef<Object> far = tracing("other", builder -> builder.maxMessageBytes(2_000))
                .refTo(server, server.probe().ref());
        TRACE.set("x".repeat(2_500));

        assertThatThrownBy(() -> far.send("small")).hasMessageContaining("the limit is 2000");
        TRACE.set("ignored by a system with no propagators");
        assertThat(echo(far, 1)).isEqualTo(1);
    }

    @Test
    void aContextIsReadAsTheManualSays() throws Exception {
        BlockingQueue<String> seen = new LinkedBlockingQueue<>();
        Site server = tracing("other", builder -> builder.secret("a secret of some length"));
        server.node.expose("it", reporter(server, seen), Object.class);
        try (RawPeer peer = new RawPeer(server.node).shakeHands("a secret of some length")) {
            RawPeer.Target target = peer.lookup("it");
            for (int count : new int[] {1, Integer.MAX_VALUE}) {
                peer.send(RawPeer.MESSAGE, out -> {
                    target.write(out);
                    out.writeByte(2);
                    out.writeVarLong(0, true);
                    out.writeVarInt(count, true);
                    out.writeString("trace");
                    out.writeString("raw");
                    out.writeVarInt(RawPeer.STRING, true);
                    out.writeString("hello");
                });
            }

            assertThat(peer.expectBye()).isNotEmpty();
            assertThat(take(seen, 1)).containsExactly("hello raw null");
        }
    }

    @Test
    void aPeerShowsInTheStatisticsTheDumpAndTheRecording(@TempDir Path folder) throws Exception {
        Proxy proxy = proxy();
        Site server = siteBehind(proxy, builder -> builder);
        Site client = site();
        Probe probe = server.probe();
        ActorRef<Object> far = client.refTo(server, probe.ref());
        far.send("one way");
        echo(far, 1);

        OfPeer before = client.system.statistics().peers().get(0);
        assertThat(before)
                .extracting(OfPeer::address, OfPeer::connected, OfPeer::sent, OfPeer::losses)
                .containsExactly(server.node.address().toString(), true, 3L, 0L);
        until(() -> client.system.statistics().peers().get(0).received() == 2);
        assertThat(client.system.dump().toString()).contains("Peer \"" + before.address() + "\": connected");

        try (Recording recording = new Recording()) {
            recording.start();
            proxy.refusing = true;
            proxy.cut();
            until(() -> !log.messages("On " + "node " + client.node.address()).isEmpty());
            recording.dump(folder.resolve("weft.jfr"));
        }
        far.send("lost");

        until(() -> client.system.statistics().peers().get(0).deadLetters().get(DeadLetter.Reason.NODE_DOWN) == 1);
        assertThat(client.system.statistics().peers())
                .extracting(OfPeer::connected, OfPeer::sent, OfPeer::losses)
                .containsExactly(tuple(false, 3L, 1L));
        assertThat(RecordingFile.readAllEvents(folder.resolve("weft.jfr")))
                .anyMatch(event -> event.getEventType().getName().equals("weft.NodeLost")
                        && event.getString("peer").equals(before.address()));
        client.node.close();
        assertThat(client.system.statistics().peers()).isEmpty();
    }
}
