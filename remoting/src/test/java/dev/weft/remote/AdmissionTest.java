package dev.weft.remote;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ExitReason;
import dev.weft.remote.Probe.Exit;
import dev.weft.remote.RawPeer.Target;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who gets in, and what a peer can do then. */
class AdmissionTest extends RemoteSuite {
    private static final String SECRET = "sixteen characters";

    private Site home;
    private Probe probe;

    @BeforeEach
    void expose() throws Exception {
        home = member();
        probe = home.probe();
        home.node.expose("probe", probe.ref(), String.class);
    }

    private Site member() throws IOException, InterruptedException {
        return site(builder -> builder.secret(SECRET).handshakeTimeout(LONG));
    }

    private RawPeer stranger() throws IOException {
        return closeLater(new RawPeer(home.node));
    }

    @Test
    void theSecretsMustMatch() throws Exception {
        site(builder -> builder.secret(SECRET + "\r\n")).node.connect(home.node.address(), LONG);
        assertThatThrownBy(
                        () -> site(builder -> builder.secret(SECRET + "!")).node.connect(home.node.address(), LONG))
                .isInstanceOf(ConnectException.class)
                .hasMessageContaining("different secrets");
        Site open = site();
        assertThatThrownBy(() -> open.node.connect(home.node.address(), LONG)).hasMessageContaining("only one");
        assertThatThrownBy(() -> home.node.connect(open.node.address(), LONG)).hasMessageContaining("only one");
        assertThat(home.node.peers()).hasSize(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Node.builder(home.system).secret("short"));
    }

    @Test
    void aProofServesOnlyOneConnectionAndOneRole() throws Exception {
        RawPeer first = stranger();
        RawPeer second = stranger();
        for (RawPeer peer : List.of(first, second)) {
            peer.greet(1, 1);
            peer.hearGreeting();
        }
        byte[] ofFirst = first.proof(SECRET, 1);
        byte[] ofAcceptor = first.proof(SECRET, 2);
        second.send(RawPeer.PROOF, out -> out.writeBytes(ofFirst));
        first.send(RawPeer.PROOF, out -> out.writeBytes(ofAcceptor));
        assertThat(List.of(first.expectBye(), second.expectBye())).containsOnly("the nodes have different secrets");
    }

    @Test
    void noMessageIsReadBeforeTheHandshakeHasEnded() throws Exception {
        Target id = stranger().shakeHands(SECRET).lookup("probe");
        RawPeer early = stranger();
        early.greet(1, 1);
        early.hearGreeting();
        early.message(id, "too early");
        assertThat(early.expectBye()).isEqualTo("MESSAGE comes in place of PROOF");
        probe.assertNothingMore();
    }

    @Test
    void versionsWithNoneInCommonAreNamed() throws Exception {
        RawPeer future = stranger();
        future.greet(2, 3);
        assertThat(future.expectBye()).contains("versions 2 to 3", "1 to 1");
    }

    @Test
    void anotherProtocolIsRefusedAtItsFirstBytes() throws Exception {
        RawPeer browser = stranger();
        browser.write("GET / HTTP/1.1\r\n".getBytes(US_ASCII));
        assertThat(browser.expectBye()).contains("limit of 1024", "Is it from a Weft node");
        until(() -> log.messages("was not admitted").size() == 1);
    }

    @Test
    void aHandshakeHasADeadline() throws Exception {
        Site hasty = site(builder -> builder.handshakeTimeout(Duration.ofMillis(50)));
        assertThat(closeLater(new RawPeer(hasty.node)).expectBye()).contains("longer than 50 ms");
    }

    @Test
    void idleStrangersCannotKeepAMemberOut() throws Exception {
        RawPeer oldest = stranger();
        for (int i = 1; i < 256; i++) {
            stranger();
        }
        member().node.connect(home.node.address(), LONG);
        assertThat(oldest.expectBye()).contains("more than 256 handshakes");
    }

    @Test
    void aBadMessageIsSkippedAndABrokenFrameClosesOnlyItsConnection() throws Exception {
        ActorRef<Object> good = member().refTo(home, home.probe().ref());
        RawPeer peer = stranger().shakeHands(SECRET);
        Target id = peer.lookup("probe");

        peer.message(id, out -> out.writeVarInt(999, true));
        peer.message(id, "readable");
        assertThat(probe.next()).isEqualTo("readable");
        assertThat(log.messages("has declared no type 999")).hasSize(1);

        peer.write(new byte[] {-1, -1, -1, 127});
        assertThat(peer.expectBye()).contains("2147483647 bytes", "limit of 4194304");
        assertThat(echo(good, 1)).isEqualTo(1);
        assertThat(log.messages("is lost")).hasSize(1);
    }

    @Test
    void itTakesTheKeyToReachAnActorAndKeysDiffer() throws Exception {
        Probe other = home.probe();
        home.node.expose("other", other.ref(), String.class);
        RawPeer peer = stranger().shakeHands(SECRET);
        Target known = peer.lookup("probe");

        peer.message(new Target(known.number() + 1, known.key()), "guessed");

        assertThat(peer.lookup("other").number()).isEqualTo(known.number() + 1);
        other.assertNothingMore();
        until(() -> home.deadLetters.size() == 1);
    }

    @Test
    @SuppressWarnings("unchecked")
    void anActorGetsOnlyTheTypeThatItWasExposedWith() throws Exception {
        ActorRef<?> far = member().node
                .lookup(home.node.address(), "probe", String.class, LONG)
                .orElseThrow();
        ((ActorRef<Object>) far).send(42);
        ((ActorRef<Object>) far).send("fits");
        assertThat(probe.next()).isEqualTo("fits");
        until(() -> home.deadLetters(DeadLetter.Reason.UNREADABLE).size() == 1);
    }

    @Test
    void aPeerMayNeitherStopNorKillByDefault() throws Exception {
        ActorRef<Object> far = member().refTo(home, probe.ref());
        far.stop();
        far.kill();
        assertThat(echo(far, "alive")).isEqualTo("alive");
        assertThat(log.messages("See peersMay")).hasSize(2);
    }

    @Test
    void linksCanBeForbidden() throws Exception {
        Site closed = site(builder -> builder.peersMay());
        Site a = site();
        Probe target = closed.probe();
        ActorRef<Object> far = a.refTo(closed, target.ref());
        Probe linker = a.probe();

        linker.link(far);

        assertThat(((ExitReason.Failed) linker.next(Exit.class).reason()).cause())
                .hasMessageContaining("does not let its peers link");
        a.node.close();
        until(() -> closed.node.peers().isEmpty());
        target.assertNothingMore();
    }
}
