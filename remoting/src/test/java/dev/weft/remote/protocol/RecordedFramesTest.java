package dev.weft.remote.protocol;

import static dev.weft.remote.protocol.MemoryNode.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ExitReason;
import dev.weft.actor.ReplyTo;
import dev.weft.remote.Power;
import dev.weft.remote.Samples;
import dev.weft.remote.protocol.MemoryNode.Keeper;
import dev.weft.remote.protocol.MemoryNode.Request;
import dev.weft.testing.LogCapture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * One conversation with a peer, which is either live or a recording of an earlier release. A recording is never changed.
 * The live run leaves one in {@code target}, to be kept when the protocol gets a new version.
 */
class RecordedFramesTest {
    private interface Action {
        void run() throws Exception;
    }

    private interface Peer {
        /** Does a step, up to a frame of the kind. */
        void does(String step, Frame last, Action live) throws Exception;
    }

    @RegisterExtension
    final LogCapture log = new LogCapture();

    // Of the live peer.
    private MemoryNode live;
    private Keeper sender;
    private Keeper mortal;
    private ActorRef<Object> far;

    @Test
    void version1IsStillRead() throws Exception {
        Recording recording = Recording.ofVersion(1);
        try (MemoryNetwork network = new MemoryNetwork();
                MemoryNode node = MemoryNode.start(network, 1, Power.values())) {
            MemoryNetwork.End wire = network.connect(node.switchboard.address());
            converse(node, (step, last, action) -> {
                recording.step(step).forEach(wire::write);
                network.sync();
            });
        }
    }

    @Test
    void aLivePeerSaysTheSame() throws Exception {
        Recording recording = new Recording();
        try (MemoryNetwork network = new MemoryNetwork();
                MemoryNode node = MemoryNode.start(network, 1, Power.values());
                MemoryNode peer = MemoryNode.start(network, 2)) {
            live = peer;
            converse(node, (step, last, action) -> {
                action.run();
                await().pollInterval(Duration.ofMillis(1))
                        .atMost(LONG)
                        .until(() -> network.fromDiallers.stream().anyMatch(frame -> Recording.kindOf(frame) == last));
                network.sync();
                for (byte[] frame; (frame = network.fromDiallers.poll()) != null; ) {
                    recording.step(step).add(frame);
                }
            });
        }
        Files.writeString(Path.of("target", "version-" + Handshake.VERSION + ".frames"), recording.toString());
    }

    @SuppressWarnings({"unchecked", "FutureReturnValueIgnored", "UnnecessaryStringBuilder"})
    private void converse(MemoryNode node, Peer peer) throws Exception {
        Keeper keeper = node.expose("keeper");
        Keeper stopped = node.expose("stopped");
        Keeper killed = node.expose("killed");
        Keeper observer = node.expose("observer");
        observer.watch(stopped.ref());
        observer.watch(killed.ref());

        peer.does("connect", Frame.READY, () -> live.switchboard.directory.connect(node.switchboard.address(), LONG));
        peer.does("look up", Frame.MESSAGE, () -> far = live.lookup(node, "keeper"));
        for (int i = 0; i < Samples.all().size(); i++) {
            Object value = Samples.all().get(i);
            peer.does("sample " + i, Frame.MESSAGE, () -> far.send(value));
            assertThat(Samples.comparable(keeper.next())).isEqualTo(Samples.comparable(value));
        }
        peer.does("a serializer", Frame.MESSAGE, () -> far.trySend(new StringBuilder("custom")));
        assertThat(keeper.next()).isInstanceOf(StringBuilder.class).hasToString("custom");
        peer.does("an exception", Frame.MESSAGE, () -> far.send(failure()));
        assertIsTheFailure((Throwable) keeper.next());

        peer.does("refs", Frame.MESSAGE, () -> {
            sender = live.expose("sender");
            mortal = live.expose("mortal");
            far.send(List.of(far, sender.ref(), mortal.ref()));
        });
        List<ActorRef<Object>> refs = (List<ActorRef<Object>>) keeper.next();
        assertThat(refs.get(0)).isSameAs(keeper.ref());

        CompletableFuture<Object> answered = refs.get(1).askAsync(Request::new, LONG);
        peer.does(
                "a reply", Frame.REPLY, () -> ((Request) sender.next()).reply().send("yes"));
        assertThat(answered.get(30, TimeUnit.SECONDS)).isEqualTo("yes");
        CompletableFuture<Object> failed = refs.get(1).askAsync(Request::new, LONG);
        peer.does(
                "no reply",
                Frame.NO_REPLY,
                () -> ((Request) sender.next()).reply().fail(failure()));
        assertThatThrownBy(failed::get).cause().cause().satisfies(RecordedFramesTest::assertIsTheFailure);
        peer.does("an ask that is given up", Frame.CANCEL, () -> far.askAsync(Request::new, Duration.ofMillis(1)));
        ReplyTo<Object> slot = ((Request) keeper.next()).reply();
        await().pollDelay(Duration.ZERO).until(slot::isExpired);

        Object[] watch = {null};
        peer.does("watch", Frame.WATCH, () -> watch[0] = sender.watch(far));
        peer.does("unwatch", Frame.UNWATCH, () -> sender.unwatch(far, watch[0]));
        peer.does("link", Frame.LINK, () -> sender.link(far));
        peer.does("unlink", Frame.UNLINK, () -> sender.unlink(far));
        peer.does("link a mortal", Frame.LINK, () -> mortal.link(far));
        peer.does("exit", Frame.EXIT, () -> mortal.ref().send(failure()));
        assertIsTheFailure(((ExitReason.Failed) keeper.next()).cause());
        keeper.watch(refs.get(2));
        peer.does("down", Frame.DOWN, () -> {});
        assertThat(keeper.next()).isEqualTo(new ExitReason.NoActor());

        peer.does("stop", Frame.STOP, () -> live.lookup(node, "stopped").stop());
        assertThat(observer.next()).isEqualTo(new ExitReason.Shutdown());
        peer.does("kill", Frame.KILL, () -> live.lookup(node, "killed").kill());
        assertThat(observer.next()).isEqualTo(new ExitReason.Killed());

        assertThat(node.switchboard.directory.peers()).hasSize(1);
        peer.does("leave", Frame.BYE, () -> live.switchboard.close());
        await().pollDelay(Duration.ZERO)
                .until(() -> node.switchboard.directory.peers().isEmpty());
        keeper.ref().send("no notice of the link that was undone");
        assertThat(keeper.next()).isInstanceOf(String.class);
        assertThat(log.messages("On node")).isEmpty();
    }

    private static IllegalStateException failure() {
        IllegalStateException failure = new IllegalStateException("outer", new ArithmeticException("inner"));
        failure.addSuppressed(new Error());
        for (Throwable part : List.of(failure, failure.getCause(), failure.getSuppressed()[0])) {
            part.setStackTrace(new StackTraceElement[] {new StackTraceElement("Shop", "sell", "Shop.java", 7)});
        }
        return failure;
    }

    private static void assertIsTheFailure(Throwable thrown) {
        assertThat(thrown)
                .hasToString("remote java.lang.IllegalStateException: outer")
                .hasRootCauseMessage("inner");
        assertThat(thrown.getStackTrace()).isEqualTo(failure().getStackTrace());
        assertThat(thrown.getSuppressed()).hasSize(1);
    }
}
