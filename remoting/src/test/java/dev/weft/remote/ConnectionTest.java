package dev.weft.remote;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ExitReason;
import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.internal.Engine;
import dev.weft.remote.Probe.Exit;
import dev.weft.remote.protocol.Settings;
import dev.weft.remote.protocol.Switchboard;
import dev.weft.remote.transport.NettyTransport;
import dev.weft.remote.transport.Transport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

class ConnectionTest extends RemoteSuite {
    private static final ExitReason NODE_DOWN = new ExitReason.NodeDown();

    @Test
    void refusedDialsBackOffAndThenNewSendsArrive() throws Exception {
        Proxy proxy = proxy();
        Site a = site(builder -> builder.reconnectBackoff(ofMillis(4), ofMillis(64)));
        Site b = siteBehind(proxy, builder -> builder);
        Probe receiver = b.probe();
        ActorRef<Object> far = a.refTo(b, receiver.ref());
        proxy.refusing = true;
        proxy.cut();
        until(() -> a.node.peers().isEmpty());

        long began = System.nanoTime();
        for (int i = 0; i < 10; i++) {
            assertThat(failureOf(question(far)).reason()).isEqualTo(AskException.Reason.NODE_DOWN);
        }
        assertThat(System.nanoTime() - began)
                .isGreaterThan(ofMillis((4 + 8 + 16 + 32 + 5 * 64) * 3 / 4).toNanos());
        assertThat(proxy.dials).hasValue(11);
        assertThat(a.deadLetters(DeadLetter.Reason.NODE_DOWN)).hasSize(10);

        proxy.refusing = false;
        far.send("at last");
        assertThat(receiver.next()).isEqualTo("at last");
    }

    @Test
    void anUnreachableNodeHoldsUpNoSenderAndEveryMessageIsCounted() throws Exception {
        Site a = site(builder -> builder.reconnectBackoff(ofMillis(1), LONG));
        int port = reservedPort();
        Site b = site(builder -> builder.bind(port));
        ActorRef<Object> far = a.refTo(b, b.probe().ref());
        b.node.close();
        until(() -> a.node.peers().isEmpty());

        for (int i = 0; i < 20_000; i++) {
            far.send(new Bulk(i));
        }

        assertThat(a.deadLetters.size()).isGreaterThan(19_000);
        a.node.close();
        assertThat(a.deadLetters).hasSize(20_000);
    }

    @Test
    void anOldRefNeverReachesANewIncarnation() throws Exception {
        Site a = site();
        Probe watcher = a.probe();
        List<ActorRef<Object>> old = new ArrayList<>();
        int port = reservedPort();
        for (int life = 0; life < 10; life++) {
            Site b = site(builder -> builder.bind(port));
            Probe probe = b.probe();
            ActorRef<Object> far = a.refTo(b, probe.ref());
            for (ActorRef<Object> stale : old) {
                stale.send("stale");
                Object watch = watcher.watch(stale);
                assertThat(watcher.next()).isEqualTo(new Exit(stale, NODE_DOWN, watch));
            }
            far.send("fresh");
            assertThat(probe.next()).isEqualTo("fresh");
            old.add(far);
            b.system.close();
            until(() -> a.node.peers().isEmpty());
        }
        assertThat(a.deadLetters(DeadLetter.Reason.NODE_DOWN)).hasSize(45);
    }

    @Test
    void aLookUpFindsTheNewIncarnationBeforeTheOldIsMissed() throws Exception {
        Proxy proxy = proxy();
        Site a = site();
        Site first = siteBehind(proxy, builder -> builder);
        a.refTo(first, first.probe().ref());
        Site second = siteBehind(proxy, builder -> builder);
        Probe probe = second.probe();
        second.node.expose("probe", probe.ref(), Object.class);

        proxy.cut();

        assertThat(a.node.lookup(second.node.address(), "probe", Object.class, LONG))
                .isPresent();
    }

    @Test
    void aPeerThatDialsBetweenTheBindAndTheStartIsHeard() throws Exception {
        ActorSystem system = site().system;
        InetAddress loopback = InetAddress.getLoopbackAddress();
        Transport transport = new NettyTransport(
                (Engine) system.scheduler(), new InetSocketAddress(loopback, 0), null, IdleStrategy.parking());
        NodeAddress address = new NodeAddress(loopback.getHostAddress(), transport.bind());
        Socket early = closeLater(new Socket(loopback, address.port()));
        early.setSoTimeout(30_000);
        Switchboard node = Switchboard.of(
                system,
                new Random(1),
                transport,
                address,
                Switchboard.typesOf(List.of(), Map.of()),
                new Settings(null, Set.of(), 1, 1, 1, 1, 1, 1024, 1024));
        closeLater(node::close);

        transport.start(node);

        assertThat(early.getInputStream().readAllBytes()).asString(US_ASCII).contains("the handshake took longer");
    }

    /** Repeated, since either node may be the chooser. */
    @RepeatedTest(12)
    void bothEndsDiallingAtOnceKeepsTheOrder() throws Exception {
        Proxy toA = proxy();
        Proxy toB = proxy();
        Site a = siteBehind(toA, builder -> builder);
        Site b = siteBehind(toB, builder -> builder);
        Site broker = site();
        Probe onA = a.probe();
        Probe onB = b.probe();
        broker.refTo(a, onA.ref()).send(new Introduce(broker.refTo(b, onB.ref())));
        broker.refTo(b, onB.ref()).send(new Introduce(broker.refTo(a, onA.ref())));
        ActorRef<Object> farB = onA.next(Introduce.class).ref();
        ActorRef<Object> farA = onB.next(Introduce.class).ref();
        toA.delayMillis = 2;
        toA.stall(true);
        toB.stall(true);

        onA.watch(farB);
        onB.watch(farA);
        until(() -> toA.dials.get() == 2 && toB.dials.get() == 2);
        toA.stall(false);
        toB.stall(false);
        for (int i = 0; i < 2_000; i++) {
            farA.send(i);
            farB.send(i);
        }

        for (int i = 0; i < 2_000; i++) {
            assertThat(onA.next()).isEqualTo(i);
            assertThat(onB.next()).isEqualTo(i);
        }
    }

    @RepeatedTest(8)
    void aPeerThatHasNotNoticedTheLossIsToldByTheNextDial() throws Exception {
        Proxy proxy = proxy();
        Site a = site();
        Site b = siteBehind(proxy, builder -> builder.failureTimeout(LONG.multipliedBy(10)));
        Probe onB = b.probe();
        ActorRef<Object> far = a.refTo(b, onB.ref());
        onB.watch(b.refTo(a, a.probe().ref()));
        proxy.cutTheDiallersSide();
        until(() -> a.node.peers().isEmpty());

        far.send("again");

        assertThat(onB.next(Exit.class).reason()).isEqualTo(NODE_DOWN);
        assertThat(onB.next()).isEqualTo("again");
    }

    @Test
    void aWatcherWaitsForAPeerThatWasJustUnreachableAndSoSeesNoGap() throws Exception {
        Proxy proxy = proxy();
        Site a = site(builder -> builder.reconnectBackoff(ofMillis(300), LONG));
        Site b = siteBehind(proxy, builder -> builder);
        Probe receiver = b.probe();
        ActorRef<Object> far = a.refTo(b, receiver.ref());
        proxy.refusing = true;
        proxy.cut();
        until(() -> a.node.peers().isEmpty());
        failureOf(question(far));
        proxy.refusing = false;

        a.probe().watch(far);
        for (int i = 0; i < 600; i++) {
            far.send(new Bulk(i));
        }

        for (int i = 0; i < 600; i++) {
            assertThat(receiver.next(Bulk.class).number()).isEqualTo(i);
        }
    }

    @Test
    void aDeadLetterListenerOnTheLoopDoesNotWaitForCredit() throws Exception {
        Site a = site();
        Site b = site();
        Probe dead = b.probe();
        Probe audit = a.probe();
        ActorRef<Object> far = a.refTo(b, dead.ref());
        ActorRef<Object> toAudit = b.refTo(a, audit.ref());
        dead.ref().send("end");
        dead.join();
        b.system.onDeadLetter(letter -> toAudit.send(new Bulk((int) letter.message(), new byte[200_000])));

        for (int i = 0; i < 10; i++) {
            far.send(i);
        }

        for (int i = 0; i < 10; i++) {
            assertThat(audit.next(Bulk.class).number()).isEqualTo(i);
        }
    }

    @Test
    void aDialOfAnIpAddressNeedsNoThreadOfTheBlockingPool() throws Exception {
        ActorSystem busy = closeLater(ActorSystem.builder("busy")
                .scheduler(SchedulerConfig.defaults().withMaxBlocking(1))
                .build());
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        closeLater(() -> release.complete(true));
        ((Engine) busy.scheduler()).blockingPool().execute(release::join);
        Node node = Node.builder(busy).start();
        node.connect(site().node.address(), LONG);
        assertThat(node.peers()).hasSize(1);
    }
}
