package dev.weft.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ExitReason;
import dev.weft.agent.IdleStrategy;
import dev.weft.behavior.EventSource;
import dev.weft.behavior.Topic;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.SupervisorSpec;
import java.net.BindException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class MessagingTest extends RemoteSuite {
    @Test
    void eachSendersMessagesArriveOnceAndInOrder() throws Exception {
        Site a = site();
        Site b = site();
        Probe receiver = b.probe();
        ActorRef<Object> far = a.refTo(b, receiver.ref());
        int each = 20_000;
        for (int sender = 0; sender < 3; sender++) {
            int first = sender * each;
            Fiber.start(a.system.scheduler(), "sender", () -> {
                for (int i = 0; i < each; i++) {
                    far.send(first + i);
                }
            });
        }
        int[] next = {0, each, 2 * each};
        for (int i = 0; i < 3 * each; i++) {
            int number = receiver.next(Integer.class);
            assertThat(number).isEqualTo(next[number / each]++);
        }
        assertThat(a.system.scheduler().pinCount()).isZero();
    }

    @Test
    void aRefGoesOnToAThirdNodeAndIsLocalAtHome() throws Exception {
        Site a = site();
        Site b = site();
        Site c = site();
        Probe onA = a.probe();
        Probe onB = b.probe();
        Probe onC = c.probe();
        a.refTo(b, onB.ref()).send(new Introduce(onA.ref()));
        b.refTo(c, onC.ref()).send(onB.next());
        ActorRef<Object> far = onC.next(Introduce.class).ref();
        b.node.close();

        far.send(new Introduce(far));

        assertThat(onA.next(Introduce.class).ref()).isSameAs(onA.ref());
        assertThat(c.refTo(a, onA.ref())).isEqualTo(far).hasSameHashCodeAs(far).isNotEqualTo(onC.ref());
    }

    @Test
    void aLookUpChecksTheType() throws Exception {
        Site a = site();
        Site b = site();
        Probe probe = b.probe();
        NodeAddress at = b.node.address();
        b.node.expose("probe", probe.ref(), Protocol.class);

        assertThat(a.node.lookup(at, "probe", Protocol.class, LONG)).isPresent();
        assertThat(a.node.lookup(at, "probe", Echo.class, LONG)).isPresent();
        assertThat(a.node.lookup(at, "other", Protocol.class, LONG)).isEmpty();
        assertThat(b.node.lookup(at, "probe", Protocol.class, LONG).orElseThrow())
                .isSameAs(probe.ref());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> a.node.lookup(at, "probe", String.class, LONG))
                .withMessageContainingAll("\"probe\"", "Protocol", "java.lang.String");
        assertThatIllegalStateException()
                .isThrownBy(() -> b.node.expose("probe", b.probe().ref(), Object.class))
                .withMessageContaining("already");

        probe.ref().send("end");
        probe.join();
        assertThat(a.node.lookup(at, "probe", Protocol.class, LONG)).isEmpty();
    }

    @Test
    void anActorIsAwaitedUntilItsNodeIsUpAndExposesIt() throws Exception {
        Site a = site();
        Proxy door = proxy();
        door.refusing = true;
        NodeAddress at = new NodeAddress("127.0.0.1", door.port());
        Fiber<ActorRef<Object>> waiting =
                Fiber.start(a.system.scheduler(), "waiting", () -> a.node.awaitActor(at, "probe", Object.class, LONG));
        untilAwaitingFailsWith("cannot be reached", a, at);

        Site b = siteBehind(door, builder -> builder);
        door.refusing = false;
        untilAwaitingFailsWith("exposes no such actor", a, at);
        assertThat(waiting.isAlive()).isTrue();

        b.node.expose("probe", b.probe().ref(), Object.class);
        assertThat(echo(waiting.get(), "found")).isEqualTo("found");
    }

    /** So short a time may be up before the first answer. */
    private static void untilAwaitingFailsWith(String obstacle, Site site, NodeAddress at) {
        await().atMost(LONG)
                .untilAsserted(() -> assertThatExceptionOfType(SocketTimeoutException.class)
                        .isThrownBy(() -> site.node.awaitActor(at, "probe", Object.class, Duration.ofMillis(50)))
                        .withMessageContainingAll("\"probe\"", obstacle));
    }

    @Test
    void twoNamesForOneNodeShareAConnection() throws Exception {
        Site a = site();
        Site b = site();
        Proxy alias = proxy();
        alias.forwardTo(b.node.boundPort());
        ActorRef<Void> first = a.node.connect(b.node.address(), LONG);

        assertThat(a.node.connect(new NodeAddress("127.0.0.1", alias.port()), LONG))
                .isEqualTo(first);
        assertThat(a.node.peers()).containsExactly(b.node.address());
    }

    @Test
    void aSupervisedRefOutlivesRestarts() throws Exception {
        Site a = site();
        Site b = site();
        BlockingQueue<Probe> lives = new LinkedBlockingQueue<>();
        ChildSpec<Object> child = ChildSpec.of("child", () -> {
            Probe life = new Probe(MailboxConfig.unbounded());
            lives.add(life);
            return life;
        });
        ActorRef<Object> far = a.refTo(
                b, SupervisorSpec.oneForOne("tree").child(child).start(b.system).ref(child));

        List.of("one", "crash", "two").forEach(far::send);

        assertThat(lives.take().next()).isEqualTo("one");
        assertThat(lives.take().next()).isEqualTo("two");
    }

    @Test
    void aMessageArrivesAsItWasWhenItWasSent() throws Exception {
        Site a = site();
        Site b = site();
        Probe receiver = b.probe();
        List<String> list = new ArrayList<>(List.of("before"));
        a.refTo(b, receiver.ref()).send(list);
        list.clear();
        assertThat(receiver.next()).isEqualTo(List.of("before"));
    }

    @Test
    void aMessageOverTheLimitStaysWithItsSender() throws Exception {
        Site a = site(builder -> builder.maxMessageBytes(2000));
        Site b = site(builder -> builder.maxMessageBytes(2000));
        Probe receiver = b.probe();
        ActorRef<Object> far = a.refTo(b, receiver.ref());

        far.send(new byte[1997]); // its type takes a byte, and its length two
        assertThatIllegalArgumentException()
                .isThrownBy(() -> far.send(new byte[1998]))
                .withMessageContainingAll("byte[]", "2001 bytes", "limit is 2000");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> far.askAsync(reply -> new byte[10 << 20], LONG))
                .withMessageContaining("more than 4000 bytes");
        far.send("small");

        assertThat(receiver.next(byte[].class)).hasSize(1997);
        assertThat(receiver.next()).isEqualTo("small");
        assertThat(a.deadLetters).isEmpty();
    }

    @Test
    void aMessageOverTheReceiversLimitIsSkipped() throws Exception {
        Site a = site();
        Site b = site(builder -> builder.maxMessageBytes(2000));
        Probe receiver = b.probe();
        ActorRef<Object> far = a.refTo(b, receiver.ref());
        far.send(new byte[1998]);
        far.send("small");

        assertThat(receiver.next()).isEqualTo("small");
        assertThat(b.deadLetters(DeadLetter.Reason.UNREADABLE)).hasSize(1);
        assertThat(log.messages("has 2001 bytes, and the limit here is 2000")).hasSize(1);
    }

    @Test
    void aLargeMessageTravelsIfBothAllowIt() throws Exception {
        Site a = site(builder -> builder.maxMessageBytes(8 << 20));
        Site b = site(builder -> builder.maxMessageBytes(8 << 20));
        byte[] large = new byte[7 << 20];
        large[large.length - 1] = 42;
        assertThat((byte[]) echo(a.refTo(b, b.probe().ref()), large)).isEqualTo(large);
    }

    @Test
    void aMessageToAnActorThatIsDownIsADeadLetterOnItsNode() throws Exception {
        Site a = site();
        Site b = site();
        Probe probe = b.probe();
        ActorRef<Object> far = a.refTo(b, probe.ref());
        probe.ref().send("end");
        probe.join();
        far.send("late");
        until(() -> b.deadLetters.contains(new DeadLetter("late", probe.ref(), DeadLetter.Reason.RECIPIENT_DOWN)));
    }

    @Test
    void anEventSourceServesARemoteSubscriberUntilItsNodeGoes() throws Exception {
        Site a = site();
        Site b = site();
        Probe subscriber = b.probe();
        Topic<Object> topic = new Topic<>(a.system.spawn(new EventSource<>()));
        topic.subscribe(a.refTo(b, subscriber.ref())).get();
        topic.publish(Thread.currentThread());
        topic.publish("news");

        assertThat(subscriber.next()).isEqualTo("news");
        assertThat(a.deadLetters(DeadLetter.Reason.UNSENDABLE)).hasSize(1);
        b.node.close();
        until(() -> topic.subscribers(LONG).isEmpty());
    }

    @Test
    void closingASystemWritesWhatWasSentAndTheRealReasons() throws Exception {
        int port = reservedPort();
        Site a = new Site(
                ActorSystem.builder("site").stopTimeout(LONG),
                builder -> builder.bind(port).closeTimeout(LONG));
        Site b = site();
        Probe sender = a.probe();
        Probe receiver = b.probe();
        ActorRef<Object> far = a.refTo(b, receiver.ref());
        ActorRef<Object> farSender = b.refTo(a, sender.ref());
        receiver.watch(farSender);
        echo(farSender, 0);
        for (int i = 0; i < 2_000; i++) {
            far.post(new Bulk(i));
        }

        a.system.close();

        for (int i = 0; i < 2_000; i++) {
            assertThat(receiver.next(Bulk.class).number()).isEqualTo(i);
        }
        assertThat(receiver.next(Probe.Exit.class).reason()).isEqualTo(new ExitReason.Shutdown());
        assertThat(log.messages("On node")).isEmpty();
        assertThat(site(builder -> builder.bind(port)).node.address()).isEqualTo(a.node.address());
    }

    @Test
    void aClosedNodeLeavesNoThreadAndTakesNothing() throws Exception {
        Site a = site();
        Site b = site();
        ActorRef<Object> far = a.refTo(b, b.probe().ref());
        a.node.close();
        b.node.close();
        b.node.close();

        far.send("late");

        assertThat(a.deadLetters).containsExactly(new DeadLetter("late", far, DeadLetter.Reason.NODE_DOWN));
        assertThat(far.trySend("later")).isFalse();
        assertThatIllegalStateException().isThrownBy(() -> a.node.connect(b.node.address(), LONG));
        until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().endsWith("remote")));
    }

    @Test
    void pollingStrategiesServeToo() throws Exception {
        Site a = site(builder -> builder.idleStrategy(IdleStrategy.backoff()));
        Site b = site(builder -> builder.idleStrategy(IdleStrategy.yielding()));
        assertThat(echo(a.refTo(b, b.probe().ref()), "hello")).isEqualTo("hello");
    }

    @Test
    void badAddressesAreNamed() throws Exception {
        Site a = site();
        int port = reservedPort();
        Site gone = site(builder -> builder.bind(port));
        gone.node.close();
        assertThatThrownBy(() -> site(builder -> builder.bind(a.node.boundPort())))
                .isInstanceOf(BindException.class)
                .hasMessageContaining(":" + a.node.boundPort());
        assertThatThrownBy(() -> a.node.connect(gone.node.address(), LONG))
                .isInstanceOf(ConnectException.class)
                .hasMessageContainingAll(gone.node.address().toString(), "refused");
        assertThat(NodeAddress.parse(" [::1]:80\n")).hasToString("[::1]:80");
        assertThat(NodeAddress.parse("LocalHost:80")).isEqualTo(new NodeAddress("localhost", 80));
        for (String bad : List.of("host", "host:0", "host:70000", "::1:80", "a\nb:80", ":80")) {
            assertThatIllegalArgumentException().isThrownBy(() -> NodeAddress.parse(bad));
        }
    }
}
