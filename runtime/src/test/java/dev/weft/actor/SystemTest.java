package dev.weft.actor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.Strand;
import dev.weft.mailbox.MailboxConfig;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class SystemTest extends ActorSuite {
    private static List<Thread> threadsOf(String name) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("weft-" + name + "-"))
                .toList();
    }

    @Test
    void closeEndsActorsThatBlockEveryCarrierAndSpare() throws Exception {
        use(ActorSystem.builder("saturated")
                .scheduler(SchedulerConfig.defaults().withCarriers(1).withMaxSpares(1))
                .stopTimeout(SHORT));
        Script first = spawn(self -> new CountDownLatch(1).await());
        Script second = spawn(self -> new CountDownLatch(1).await());
        first.strand.get();
        second.strand.get();

        system.close();

        assertThat(thrownBy(first::join)).hasMessageContaining("Killed");
        assertThat(thrownBy(second::join)).hasMessageContaining("Killed");
    }

    @Test
    void aListenerOnTheTimerThreadMayCloseTheSystem() {
        use(ActorSystem.builder("impatient").stopTimeout(SHORT));
        system.onDeadLetter(letter -> system.close());

        spawn(new MailboxConfig(1, OverflowPolicy.DROP), self -> {
            self.ref().send("fills the mailbox");
            self.startTimer("key", "dropped", Duration.ZERO);
            Strand.sleep(LONG);
        });

        await().atMost(Duration.ofSeconds(30)).until(system::isClosed);
    }

    @Test
    void closingASharedSchedulerDoesNotCutTheSystemsCloseShort() throws Exception {
        try (Scheduler other = Scheduler.forkJoin("other")) {
            Scheduler shared = Scheduler.forkJoin("shared");
            use(ActorSystem.builder("guest").scheduler(shared).stopTimeout(Duration.ofSeconds(1)));
            Script sleeper = new Script(self -> {
                self.system().close();
                Strand.sleep(LONG);
            });
            system.spawn(sleeper, other);
            awaitWaiting(sleeper, "sleep");

            shared.close();
            system.close();

            assertThat(thrownBy(() -> sleeper.join(0, TimeUnit.SECONDS))).hasMessageContaining("Killed");
        }
    }

    @Test
    void closeStopsActorsBehindTheirBacklog() throws Exception {
        use(ActorSystem.builder("patient").stopTimeout(LONG));
        List<Object> received = new ArrayList<>();
        Script actor = spawn(self -> {
            while (true) {
                received.add(self.receive());
            }
        });
        sendAll(actor.ref(), 1, 2, 3);
        system.close();
        assertThat(system.isClosed()).isTrue();
        assertThat(actor.get(0, TimeUnit.SECONDS)).isNull();
        assertThat(received).containsExactly(1, 2, 3);
        assertThat(AskTest.reasonOf(actor.ref().askAsync(reply -> reply, LONG)))
                .isEqualTo(AskException.Reason.TARGET_DOWN);
    }

    @Test
    void closeKillsWhatOutstaysTheDeadlineAndFailsItsAsks() {
        use(ActorSystem.builder("impatient").stopTimeout(SHORT));
        Script deaf = spawn(self -> gate.pass());
        CompletableFuture<Object> ask = deaf.ref().askAsync(reply -> reply, LONG);
        system.close();
        assertThatThrownBy(() -> deaf.join(0, TimeUnit.SECONDS)).hasMessageContaining("Killed");
        assertThat(AskTest.reasonOf(ask)).isEqualTo(AskException.Reason.TARGET_DOWN);
        assertThat(log.messages("did not stop")).singleElement().asString().contains("\"script\"");
    }

    @Test
    void anActorMayCloseItsOwnSystem() throws Exception {
        use(ActorSystem.builder("patient").stopTimeout(LONG));
        run(self -> {
            self.system().close();
            assertThat(thrownBy(self::receive)).isInstanceOf(InterruptedException.class);
        });
        await().until(system::isClosed);
    }

    @Test
    void anInterruptedCloseStillWaitsAndKeepsTheFlag() {
        mortal();
        Thread.currentThread().interrupt();
        system.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(system.isClosed()).isTrue();
    }

    @Test
    void aSpawnThatRacesCloseIsRefusedOrStopped() throws Exception {
        for (int round = 0; round < 10; round++) {
            use(ActorSystem.builder("racing").stopTimeout(LONG));
            List<Script> spawned = new ArrayList<>();
            Script spawner = spawn(self -> thrownBy(() -> {
                for (int i = 0; i < 100; i++) {
                    spawned.add(mortal());
                }
            }));
            spawner.strand.get();
            system.close();
            for (Script actor : spawned) {
                assertThat(actor.get(0, TimeUnit.SECONDS)).isNull();
            }
        }
    }

    @Test
    void fiftySystemsInTurnLeaveNoThread() throws Exception {
        for (int round = 0; round < 50; round++) {
            use(ActorSystem.builder("brief"));
            run(self -> Fiber.blocking(() -> "call"));
            spawn(self -> self.receive(LONG));
        }
        assertThat(threadsOf("brief")).as("what keeps the JVM alive").anyMatch(thread -> !thread.isDaemon());
        system.close();
        assertThat(threadsOf("brief")).isEmpty();
    }

    @Test
    void twoSystemsSideBySideLeaveNoThreadBeanOrHook() throws Exception {
        List<WeakReference<ActorSystem>> closed = useAndCloseAPair();

        assertThat(threadsOf("left")).isEmpty();
        assertThat(threadsOf("right")).isEmpty();
        // Hooks cannot be listed. One that was left, like a bean, would keep its system reachable.
        await().until(() -> {
            System.gc();
            return closed.stream().allMatch(reference -> reference.refersTo(null));
        });
    }

    private static List<WeakReference<ActorSystem>> useAndCloseAPair() throws Exception {
        try (ActorSystem left =
                        ActorSystem.builder("left").jmx().closeOnShutdown().build();
                ActorSystem right =
                        ActorSystem.builder("right").jmx().closeOnShutdown().build()) {
            LocalActor.join(left.spawn(new Script(self -> self.receive(SHORT))));
            LocalActor.join(right.spawn(new Script(self -> self.receive(SHORT))));
            return List.of(new WeakReference<>(left), new WeakReference<>(right));
        }
    }

    @Test
    void anIdleSystemUsesNoProcessorAndTheNextMessageWakesIt() throws Exception {
        use(ActorSystem.builder("idle"));
        Script sleeper = spawn(self -> self.receive(LONG));
        awaitWaiting(sleeper, "a message");
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        AtomicLong used = new AtomicLong();

        await().during(Duration.ofMillis(200)).pollInterval(SHORT).until(() -> {
            long now = threadsOf("idle").stream()
                    .mapToLong(thread -> threads.getThreadCpuTime(thread.getId()))
                    .sum();
            return now > 0 && used.getAndSet(now) == now;
        });

        sleeper.ref().send("wake");
        sleeper.join();
    }

    @Test
    void twoSystemsShareNeitherNamesNorTheirEnd() throws Exception {
        Script local = mortal();
        local.register("name");
        Script foreign = new Script(Script::receive);
        try (ActorSystem other = ActorSystem.create("other")) {
            other.spawn(foreign);
            foreign.register("name");
            assertThat(other.lookup("name")).contains(foreign.ref());
            local.watch(foreign.ref(), exit -> boom);
        }
        assertThatThrownBy(local::join).hasCause(boom);
        assertThat(dead().get()).isEqualTo("done");
    }

    @Test
    void spawnUsesTheCallersSystemElseTheDefault() throws Exception {
        run(self -> assertSpawnsIn(system.name()));
        assertSpawnsIn("default");
        assertThat(threadsOf("default")).isNotEmpty().allMatch(Thread::isDaemon);
    }

    private static void assertSpawnsIn(String name) throws Exception {
        Script fiber = new Script(self -> {});
        Script thread = new Script(self -> {});
        LocalActor.join(fiber.spawn());
        LocalActor.join(thread.spawnThread());
        assertThat(List.of(fiber.system().name(), thread.system().name())).containsOnly(name);
        assertThat(fiber.strand.get().isFiber()).isTrue();
        assertThat(thread.strand.get().isFiber()).isFalse();
    }

    @Test
    void aClosedDefaultSystemIsReplaced() throws Exception {
        Script first = new Script(Script::receive);
        first.spawn();
        first.system().close();
        assertThat(first.get(0, TimeUnit.SECONDS)).isNull();
        assertSpawnsIn("default");
    }
}
