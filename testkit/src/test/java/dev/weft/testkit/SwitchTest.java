package dev.weft.testkit;

import static dev.weft.testkit.Scripted.MINUTE;
import static dev.weft.testkit.Scripted.call;
import static dev.weft.testkit.Scripted.serve;
import static dev.weft.testkit.Scripted.start;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.ExitReason;
import dev.weft.agent.AgentRunner;
import dev.weft.agent.IdleStrategy;
import dev.weft.channel.Channel;
import dev.weft.channel.Channels;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.Strand;
import dev.weft.fiber.Suspendable;
import dev.weft.ring.Ring;
import dev.weft.ring.RingBuilder;
import dev.weft.testkit.Scripted.Call;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where strands switch, and who takes part. */
class SwitchTest extends SimulatedSuite {
    private static final Set<String> ALL_ORDERS = Set.of("[a, b, x]", "[a, x, b]", "[x, a, b]");

    private interface Sender {
        @Suspendable
        void send(SimulatedKit kit, ActorRef<Object> to) throws Exception;
    }

    /** The orders in which the sender's two messages and another's arrive. */
    private static Set<String> ordersOf(Sender sender) {
        return outcomesOf(kit -> {
            List<Object> seen = new ArrayList<>();
            ActorRef<Object> sink = serve(kit.system(), "sink", seen::add);
            start(kit, "other", self -> sink.send("x"));
            sender.send(kit, sink);
            Strand.sleep(MINUTE);
            return seen;
        });
    }

    @Test
    void atSendsThatCanWaitAndAtThoseThatCannot() {
        assertThat(ordersOf((kit, to) -> {
                    to.send("a");
                    to.send("b");
                }))
                .isEqualTo(ALL_ORDERS);
        assertThat(ordersOf((kit, to) -> {
                    to.post("a");
                    to.trySend("b");
                }))
                .isEqualTo(ALL_ORDERS);
    }

    @Test
    void inPinnedFibersAndInThreads() {
        assertThat(ordersOf((kit, to) ->
                        start(kit, "pinned", self -> List.of("a", "b").forEach(to::send))))
                .isEqualTo(ALL_ORDERS);
        assertThat(ordersOf((kit, to) -> kit.system().spawnThread(new Scripted("thread", self -> {
                    to.send("a");
                    to.send("b");
                }))))
                .isEqualTo(ALL_ORDERS);
        assertThat(ordersOf((kit, to) -> Fiber.blocking(() -> to.trySend("a") && to.trySend("b"))))
                .isEqualTo(ALL_ORDERS);
    }

    @Test
    void betweenAReceiveAndItsReply() {
        assertThat(outcomesOf(kit -> {
                    ActorRef<Object> server = serve(kit.system(), "server", question -> "answered");
                    start(kit, "killer", self -> server.kill());
                    return Fiber.await(server.<Object>askAsync(reply -> new Call(0, reply), MINUTE)
                            .exceptionally(failed -> ((AskException) failed).reason()));
                }))
                .containsOnly("answered", "TARGET_DOWN", "TARGET_DIED");
    }

    @Test
    void atSpawnsSignalsAndTimers() {
        assertThat(outcomesOf(kit -> {
                    Probe<Object> probe = kit.probe("probe");
                    ActorRef<Object> brief = start(kit, "brief", self -> {}).ref();
                    probe.watch(brief);
                    return probe.expectExit(brief).getClass();
                }))
                .containsOnly(ExitReason.Normal.class.toString(), ExitReason.NoActor.class.toString());
        assertThat(outcomesOf(kit -> {
                    List<Object> seen = new ArrayList<>();
                    start(kit, "timed", self -> {
                                start(kit, "sleeper", other -> {
                                    Strand.sleep(MINUTE);
                                    self.ref().send("sleeper");
                                });
                                self.startTimer("key", "timer", MINUTE);
                                seen.add(self.receive());
                            })
                            .join();
                    return seen;
                }))
                .containsOnly("[timer]", "[sleeper]");
    }

    @Test
    void anUnwovenActorTakesPartOnAThread(@TempDir Path folder) throws Exception {
        Class<?> unwoven = Unwoven.compile(folder);
        assertThat(ordersOf((kit, to) -> kit.system().spawn(Unwoven.sender(unwoven, to))))
                .isEqualTo(ALL_ORDERS);
    }

    @Test
    void channelsTakePart() {
        assertThat(outcomesOf(kit -> {
                    Channel<String> channel = Channels.newChannel(0);
                    Fiber.start(() -> {
                        channel.send("a");
                        channel.send("b");
                        return true;
                    });
                    start(kit, "other", self -> channel.send("x"));
                    return List.of(channel.receive(), channel.receive(), channel.receive());
                }))
                .isEqualTo(ALL_ORDERS);
    }

    @Test
    void ringConsumersTakePart() {
        assertThat(outcomesOf(kit -> {
                    List<String> seen = new ArrayList<>();
                    RingBuilder<int[]> builder = Ring.builder("ring", 2, () -> new int[1]);
                    builder.handle("a", (event, sequence) -> seen.add("a" + event[0]));
                    builder.handle("b", (event, sequence) -> seen.add("b" + event[0]));
                    if (kit.seed() % 4 < 2) {
                        builder.onThreads(Thread::new);
                    }
                    try (Ring<int[]> ring = builder.start()) {
                        for (int i = 0; i < 2; i++) {
                            ring.publish((event, value) -> event[0] = value, i);
                        }
                        assertThat(ring.shutdown(MINUTE)).isTrue();
                    }
                    return seen;
                }))
                .containsOnly(
                        "[a0, a1, b0, b1]",
                        "[a0, b0, a1, b1]",
                        "[a0, b0, b1, a1]",
                        "[b0, a0, a1, b1]",
                        "[b0, a0, b1, a1]",
                        "[b0, b1, a0, a1]");
    }

    @Test
    void agentsTakePartUnderEveryStrategyAndLetTimePass() {
        for (Supplier<IdleStrategy> idle : List.<Supplier<IdleStrategy>>of(
                IdleStrategy::busySpin,
                IdleStrategy::noOp,
                IdleStrategy::yielding,
                IdleStrategy::backoff,
                IdleStrategy::parking)) {
            SOME.seeds(10).run(kit -> {
                Probe<String> probe = kit.probe("probe");
                Queue<String> work = new ArrayDeque<>();
                try (AgentRunner runner = AgentRunner.start(
                        () -> !work.isEmpty() && probe.ref().trySend(work.remove()) ? 1 : 0, idle.get())) {
                    Strand.sleep(20);
                    work.add("late");
                    runner.wake();
                    probe.expect("late");
                }
            });
        }
    }

    @Test
    void schedulersAndSystemsThatARunMakesAreSimulatedToo() {
        assertThat(ordersOf((kit, to) -> {
                    try (Scheduler hot = Scheduler.agentDispatcher("hot", IdleStrategy.busySpin());
                            ActorSystem second = ActorSystem.create("second")) {
                        Scripted far = new Scripted("far", self -> to.send("a"));
                        second.spawn(far, hot);
                        far.join();
                    }
                    new Scripted("homeless", self -> to.send("b")).spawn();
                }))
                .isEqualTo(ALL_ORDERS);
    }

    @Test
    void aMonitorThatIsHeldAcrossASwitchKeepsOthersOut() {
        Set<String> orders = outcomesOf(kit -> {
            List<Object> seen = new ArrayList<>();
            ActorRef<Object> sink = serve(kit.system(), "sink", seen::add);
            for (String name : List.of("a", "b")) {
                start(kit, name, self -> {
                    synchronized (sink) {
                        sink.send(name);
                        call(sink, name);
                    }
                });
            }
            Strand.sleep(MINUTE);
            return seen;
        });
        assertThat(orders).containsOnly("[a, a, b, b]", "[b, b, a, a]");
    }

    @Test
    void locksThatAreTakenInOppositeOrdersAreADeadlock() {
        assertThat(failureOf(kit -> {
                    List<ReentrantLock> locks = List.of(new ReentrantLock(), new ReentrantLock());
                    List<Scripted> both = new ArrayList<>();
                    for (int i = 0; i < 2; i++) {
                        int first = i;
                        both.add(start(kit, "locker " + i, self -> {
                            locks.get(first).lock();
                            try {
                                Strand.sleep(1);
                                locks.get(1 - first).lockInterruptibly();
                                locks.get(1 - first).unlock();
                            } finally {
                                locks.get(first).unlock();
                            }
                        }));
                    }
                    both.get(0).join();
                }))
                .hasMessageContainingAll("Deadlock", "locker 0 waits for a lock that locker 1 holds");
    }

    @Test
    void aKillReachesAStrandThatWaitsOnItsThread() {
        SOME.run(kit -> {
            Probe<Object> probe = kit.probe("probe");
            ActorRef<Object> sleeper = kit.system().spawnThread(new Scripted("sleeper", self -> Strand.park()));
            probe.watch(sleeper);
            sleeper.kill();
            assertThat(probe.expectExit(sleeper)).isEqualTo(new ExitReason.Killed());
            assertThat(kit.now()).isZero();
        });
    }

    @Test
    void aLoopThatPollsStarvesNeitherOthersNorTheClock() {
        SOME.seeds(10).run(kit -> {
            boolean[] set = {false};
            start(kit, "setter", self -> {
                Strand.sleep(2);
                set[0] = true;
            });
            while (!set[0]) {
                Strand.yieldNow();
            }
            assertThat(kit.now().toMillis()).isBetween(2L, 4L);
        });
    }

    @Test
    void aReplyIsNotKeptBackWithTheStepThatThenRunsIntoItsAskersLock() {
        assertThat(outcomesOf(kit -> {
                    List<Object> seen = new ArrayList<>();
                    Scripted server = start(kit, "server", self -> {
                        ((Call) self.receive()).reply().send("answer");
                        synchronized (seen) {
                            seen.add("server");
                        }
                    });
                    synchronized (seen) {
                        seen.add(call(server.ref(), "question"));
                    }
                    server.join();
                    return seen + " " + kit.now();
                }))
                .containsOnly("[answer, server] PT0S");
    }

    @Test
    void aFaultsActionWaitsForALock() {
        assertThat(outcomesOf(kit -> {
                    List<Object> seen = new ArrayList<>();
                    Probe<String> probe = kit.probe("probe");
                    kit.faults().sometime("meddler", () -> {
                        synchronized (seen) {
                            seen.add("x");
                        }
                    });
                    synchronized (seen) {
                        seen.add("a");
                        probe.ref().send("a switch");
                        seen.add("b");
                    }
                    Strand.sleep(1);
                    return seen;
                }))
                .containsOnly("[a, b]", "[a, b, x]");
    }
}
