package dev.weft.integration.simulated;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LifecycleMessage;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.remote.Node;
import dev.weft.remote.NodeAddress;
import dev.weft.testkit.Machine;
import dev.weft.testkit.Network;
import dev.weft.testkit.SimulatedKit;
import dev.weft.testkit.Simulation;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Remoting's guarantees, under delays, cuts, partitions and restarts that the seed places. */
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class SimulatedRemotingTest {
    private static final Simulation MANY = Simulation.defaults().seeds(Integer.getInteger("weft.seeds", 300));
    private static final Duration HOUR = ofHours(1);
    private static final ExitReason NODE_DOWN = new ExitReason.NodeDown();

    private sealed interface Protocol {}

    private record Numbered(int number, String padding) implements Protocol {}

    private record Ping(ReplyTo<Boolean> reply) implements Protocol {}

    private record Meet(ActorRef<Object> peer) implements Protocol {}

    /** Keeps what it gets, behind a small mailbox. */
    private static final class Keeper extends BasicActor<Object, Void> {
        final List<Integer> numbers = new ArrayList<>();
        final List<ExitMessage> exits = new ArrayList<>();
        ActorRef<Object> peer;

        Keeper() {
            super("keeper", new MailboxConfig(2, OverflowPolicy.BLOCK));
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Object message = receive();
                if (message instanceof Numbered numbered) {
                    numbers.add(numbered.number);
                } else if (message instanceof Ping ping) {
                    ping.reply.send(true);
                } else if (message instanceof Meet meet) {
                    peer = meet.peer;
                } else {
                    return null;
                }
            }
        }

        @Override
        protected Object handleLifecycleMessage(LifecycleMessage message) {
            exits.add((ExitMessage) message);
            return null;
        }
    }

    /** A machine with a keeper in each of its lives. */
    private static final class Site {
        final List<Keeper> lives = new ArrayList<>();
        final NodeAddress address;
        Machine machine;
        Node node;

        private Site(String name) {
            address = new NodeAddress(name, 2552);
        }

        static Site start(SimulatedKit kit, String name) throws Exception {
            Site site = new Site(name);
            site.machine = kit.network().machine(name, site::boot);
            return site;
        }

        private void boot(ActorSystem system) throws IOException, InterruptedException {
            Keeper keeper = new Keeper();
            Node started = Node.builder(system)
                    .bind(address.host(), address.port())
                    .messages(Protocol.class)
                    .failureTimeout(ofSeconds(2))
                    .start();
            started.expose("keeper", system.spawn(keeper), Object.class);
            lives.add(keeper);
            node = started;
        }

        Keeper keeper() {
            return lives.get(lives.size() - 1);
        }

        ActorRef<Object> refTo(Site other) throws IOException, InterruptedException {
            return node.lookup(other.address, "keeper", Object.class, HOUR).orElseThrow();
        }
    }

    private static void misbehave(SimulatedKit kit, Site victim) {
        Network network = kit.network();
        network.delay(ofMillis(20));
        kit.faults().sometime("cut", network::cut);
        kit.faults().sometime("cut", network::cut);
        kit.faults().sometime("partition", () -> {
            network.partition(victim.machine);
            Strand.sleep(kit.system().scheduler().random().nextInt(4_000));
            network.heal();
        });
    }

    private static void recover(SimulatedKit kit) throws InterruptedException {
        kit.faults().clear();
        Strand.sleep(ofSeconds(20));
    }

    @Test
    void nothingIsDuplicatedOrReorderedAndNoGapEscapesAWatcher() {
        Set<Boolean> lost = new HashSet<>();
        MANY.run(kit -> {
            Site a = Site.start(kit, "a");
            Site b = Site.start(kit, "b");
            ActorRef<Object> far = a.refTo(b);
            a.keeper().watch(far);
            misbehave(kit, b);
            kit.faults().sometime("restart", b.machine::restart);

            List<CompletableFuture<Object>> asks = new ArrayList<>();
            for (int i = 0; i < 30; i++) {
                far.send(new Numbered(i, "x".repeat(i % 3 == 0 ? 100_000 : 1)));
                asks.add(far.askAsync(Ping::new, HOUR)
                        .handle((yes, no) -> no == null ? yes : ((AskException) no).reason()));
            }
            recover(kit);

            assertThat(asks).allSatisfy(ask -> assertThat(ask.getNow(null)).isIn(true, AskException.Reason.NODE_DOWN));
            assertThat(b.lives.get(0).numbers).isSorted().doesNotHaveDuplicates();
            assertThat(b.lives.subList(1, b.lives.size())).allMatch(successor -> successor.numbers.isEmpty());
            List<ExitReason> notices =
                    a.keeper().exits.stream().map(ExitMessage::reason).toList();
            assertThat(notices).isIn(List.of(), List.of(NODE_DOWN));
            if (notices.isEmpty()) {
                assertThat(b.lives.get(0).numbers).hasSize(30);
            }
            lost.add(!notices.isEmpty());
            assertThat(a.refTo(b).ask(Ping::new, HOUR)).isTrue();
        });
        assertThat(lost).as("whether the connection was lost").containsOnly(true, false);
    }

    @Test
    void bothEndsDiallingAtOnceLoseNothing() {
        MANY.run(kit -> {
            Site a = Site.start(kit, "a");
            Site b = Site.start(kit, "b");
            Site broker = Site.start(kit, "broker");
            broker.refTo(a).send(new Meet(broker.refTo(b)));
            broker.refTo(b).send(new Meet(broker.refTo(a)));
            Strand.sleep(1);
            kit.network().delay(ofMillis(20));

            for (Site site : List.of(a, b)) {
                Fiber.start(() -> {
                    for (int i = 0; i < 5; i++) {
                        site.keeper().peer.send(new Numbered(i, ""));
                        Strand.sleep(10);
                    }
                    return true;
                });
            }
            Strand.sleep(ofSeconds(1));

            assertThat(List.of(a.keeper().numbers, b.keeper().numbers))
                    .containsOnly(IntStream.range(0, 5).boxed().toList());
        });
    }

    @Test
    void linksThatCrossAnEndAndFaultsMakeNoticesThatAddUp() {
        MANY.run(kit -> {
            Site a = Site.start(kit, "a");
            Site b = Site.start(kit, "b");
            ActorRef<Object> far = a.refTo(b);
            ActorRef<Object> back = b.refTo(a);
            misbehave(kit, b);

            Object watch = a.keeper().watch(far);
            a.keeper().link(far);
            b.keeper().link(back);
            b.keeper().ref().send("end");
            recover(kit);

            assertThat(a.keeper().exits)
                    .filteredOn(exit -> exit.watch() == watch)
                    .hasSize(1);
            assertThat(a.keeper().exits)
                    .filteredOn(exit -> exit.watch() == null)
                    .hasSizeBetween(1, 2);
        });
    }

    @Test
    void heartbeatsFindAPartitionInTimeAndAShortOneLosesNothing() {
        MANY.seeds(30).run(kit -> {
            Site a = Site.start(kit, "a");
            Site b = Site.start(kit, "b");
            ActorRef<Object> far = a.refTo(b);
            kit.network().partition(b.machine);
            far.send(new Numbered(1, ""));
            Strand.sleep(ofSeconds(1));
            assertThat(b.keeper().numbers).isEmpty();
            kit.network().heal();
            assertThat(far.ask(Ping::new, HOUR)).isTrue();
            assertThat(b.keeper().numbers).containsExactly(1);

            kit.network().partition(b.machine);
            Duration parted = kit.now();
            assertThatThrownBy(() -> far.ask(Ping::new, HOUR))
                    .rootCause()
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("silent for up to 2000 ms");
            assertThat(kit.now().minus(parted)).isBetween(ofSeconds(1), ofSeconds(2));
            kit.network().heal();
            assertThat(far.ask(Ping::new, HOUR)).isTrue();
        });
    }

    @Test
    void heartbeatsPassDataThatIsStuckAndKeepThePaceOfTheStricterNode() {
        MANY.seeds(10).run(kit -> {
            Site a = Site.start(kit, "a");
            Node strict = Node.builder(kit.system())
                    .messages(Protocol.class)
                    .failureTimeout(ofMillis(100))
                    .start();
            ActorRef<Object> stuck = kit.system()
                    .spawn(new BasicActor<Object, Void>(new MailboxConfig(1, OverflowPolicy.BLOCK)) {
                        @Override
                        protected Void doRun() throws InterruptedException {
                            Strand.sleep(ofSeconds(3));
                            return null;
                        }
                    });
            strict.expose("stuck", stuck, Object.class);
            ActorRef<Object> far = a.node.awaitActor(strict.address(), "stuck", Object.class, HOUR);
            a.keeper().watch(far);
            for (int i = 0; i < 10; i++) {
                far.post(new Numbered(i, "x".repeat(100_000)));
            }

            Strand.sleep(ofSeconds(2));

            assertThat(far.trySend("more")).isFalse();
            assertThat(a.keeper().exits).isEmpty();
        });
    }
}
