package dev.weft.testkit;

import static dev.weft.testkit.Scripted.MINUTE;
import static dev.weft.testkit.Scripted.call;
import static dev.weft.testkit.Scripted.serve;
import static dev.weft.testkit.Scripted.start;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.channel.Channels;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.io.TcpListener;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What fails a run, and what is said of it. */
class ReportTest extends SimulatedSuite {
    @Test
    void aSeedGivesTheSameTraceOnEveryRunAndEveryJdk() {
        List<List<String>> traces = new ArrayList<>();
        for (PlantedBug bug : PlantedBug.values()) {
            LongStream.range(1, 5).forEach(seed -> traces.add(SOME.trace(seed, kit -> bug.run(kit, false))));
        }
        assertThat(traces.stream().distinct().count()).isGreaterThan(traces.size() * 3L / 4);
        // This changes with the traces' wording, and with where Weft switches. It must then change alike on every JDK.
        assertThat(traces.hashCode()).isEqualTo(1462622622);
    }

    @Test
    void aFailingSeedFailsAlone() {
        Simulation.Body body = kit -> PlantedBug.STALE_TIMER.run(kit, false);
        SimulationFailure found = failureOf(Simulation.defaults(), body);
        assertThat(failureOf(SOME.firstSeed(found.seed()).seeds(1), body)).hasMessage(found.getMessage());
    }

    @Test
    void aDeadlockIsExplainedBeforeAnyTimePasses() {
        assertThat(failureOf(kit -> start(
                                kit, "reader", self -> Channels.newChannel(1).receive())
                        .join()))
                .hasMessageContainingAll(
                        "Seed 0: Deadlock",
                        "test waits for the end of an actor",
                        "reader waits for a message from the channel",
                        "ReportTest.java:");
        assertThat(failureOf(kit -> PlantedBug.ASK_CYCLE.run(kit, false)).steps())
                .allMatch(step -> step.contains(" 0 ms "));
    }

    @Test
    void aTimeoutMayBreakARingIfThatIsAllowed() {
        assertThat(failureOf(kit -> {
                    kit.allowWaitCycles();
                    PlantedBug.ASK_CYCLE.run(kit, false);
                }))
                .hasCauseInstanceOf(AskException.class);
    }

    @Test
    void aRunThatNeverEndsStopsAtTheLimit() {
        assertThat(failureOf(
                        SOME.maxSteps(2_000),
                        kit -> start(kit, "ticker", self -> {
                                    self.startRepeatingTimer("key", "tick", MINUTE);
                                    while (true) {
                                        self.receive();
                                    }
                                })
                                .join()))
                .hasMessageContainingAll("has not ended after 2000 steps", "earlier events", "ticker receives tick");
    }

    @Test
    void anInvariantSeesAStateThatDoesNotLast() {
        assertThat(failureOf(kit -> {
                    int[] inside = {0};
                    kit.invariant("one at a time", () -> inside[0] < 2);
                    for (int i = 0; i < 2; i++) {
                        start(kit, "visitor", self -> {
                            inside[0]++;
                            Strand.yieldNow();
                            inside[0]--;
                        });
                    }
                }))
                .hasMessageContainingAll("The invariant does not hold: one at a time", "visitor (2)");
    }

    @Test
    void crashesDeadLettersPinsAndLeaksFailARun() {
        assertThat(failureOf(
                        kit -> serve(kit.system(), "divider", n -> 1 / (int) n).send(0)))
                .hasMessageContaining("The actor \"divider\" crashed")
                .hasCauseInstanceOf(ArithmeticException.class);
        assertThat(failureOf(kit -> Fiber.start(() -> assertThat(1).isZero()))).hasMessageContaining("failed");
        assertThat(failureOf(kit -> {
                    kit.failOnDeadLetters();
                    start(kit, "brief", self -> {}).ref().send("too late");
                }))
                .hasMessageContainingAll("A dead letter, RECIPIENT_DOWN", "too late");
        assertThat(failureOf(kit -> {
                    kit.failOnPins();
                    ActorRef<Object> server = serve(kit.system(), "server", n -> n);
                    start(kit, "looper", self -> List.of(1).forEach(n -> call(server, n)));
                }))
                .hasMessageContainingAll("\"looper\" is pinned at", "forEach");
        assertThat(failureOf(kit -> start(kit, "deaf", self -> Strand.park())))
                .hasMessageContaining("\"deaf\" has leaked");
    }

    @Test
    void whatEscapesIsNamed() {
        assertThat(failureOf(kit -> TcpListener.bind(kit.system(), 0))).hasMessageContaining("test uses a real socket");
        assertThat(failureOf(kit -> {
                    Probe<String> probe = kit.probe("probe");
                    Strand.sleep(1);
                    Thread foreign = new Thread(() -> probe.ref().send("hello"), "stranger");
                    foreign.start();
                    foreign.join();
                }))
                .hasMessageContaining("The thread \"stranger\", which is not simulated");
        try (ActorSystem outside = ActorSystem.create("outside")) {
            ActorRef<Object> real = serve(outside, "real", n -> n);
            assertThat(failureOf(kit -> call(real, 1)))
                    .hasMessageContaining("test uses actor \"real\", which is outside");
        }
        assertThat(failureOf(SOME.stepTimeout(ofMillis(300)), kit -> new CompletableFuture<>().get()))
                .hasMessageContainingAll(
                        "A step of \"test\" has taken 300 ms", "CompletableFuture.get", "ReportTest", "Fiber.await");
    }

    @Test
    void aWaitForAForeignThreadNamesThatThread() {
        CompletableFuture<Boolean> release = new CompletableFuture<>();
        try {
            assertThat(failureOf(
                            SOME.seeds(1),
                            kit -> Fiber.await(CompletableFuture.supplyAsync(
                                    release::join, job -> new Thread(job, "slow pool").start()))))
                    .hasMessageContainingAll("waits for a CompletionStage", "not simulated: the thread \"slow pool\"");
        } finally {
            release.complete(true);
        }
    }

    @Test
    void stateThatOutlivesARunIsSuspected() {
        AtomicInteger runs = new AtomicInteger();
        SimulationFailure failure =
                failureOf(kit -> assertThat(runs.incrementAndGet()).isNotEqualTo(5));
        assertThat(failure).hasMessageContaining("does not repeat");
        assertThat(failure.replayLine()).isEmpty();
    }

    private static Simulation.Body chatter(Object third, boolean fails) {
        return kit -> {
            ActorRef<Object> sink = serve(kit.system(), "sink", message -> true);
            for (Object message : List.of("one", "two", third, "four", "five")) {
                sink.send(message);
            }
            assertThat(fails).isFalse();
        };
    }

    @Test
    void aReplayAgainstChangedCodeSaysWhereItDiverged() {
        String line = failureOf(chatter("three", true)).replayLine().orElseThrow();

        assertThatThrownBy(() -> SOME.replay(line, chatter(3, true)))
                .hasMessageContainingAll("diverged from its recording in the steps 5 to 6", "sends to sink: 3")
                .hasMessageNotContaining("five");
        SOME.replay(" " + line + "\n", chatter("three", false));
    }

    @Test
    void aDamagedLineAndBadSettingsAreRefused() {
        String line = failureOf(chatter("three", true)).replayLine().orElseThrow();
        for (String bad : List.of("", "17", line.substring(0, line.length() - 1), "1/s1.2/1/A", "1//99999999999/A")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> SOME.replay(bad, kit -> {}))
                    .withMessageContaining("is not a whole replay line");
        }
        assertThatIllegalArgumentException().isThrownBy(() -> SOME.seeds(0));
        assertThat(failureOf(kit -> SOME.run(inner -> {}))).hasMessageContaining("inside another");
    }

    @Test
    void usersTextStaysText() {
        String hostile = "a;b\nend\n%%{init}%% <b>#1</b> wrap:";
        SimulationFailure failure = failureOf(kit -> {
            serve(kit.system(), hostile, message -> true).send(hostile);
            throw new AssertionError();
        });

        assertThat(failure.steps()).hasSize(2);
        assertThat(failure.diagram().lines()).hasSize(4);
        assertThat(failure.diagram().replaceAll("#\\d+;", "")).doesNotContain(";", "%", "<", "#", "{", "wrap:");
    }

    @Test
    void aFailedRunLeavesNoThread() {
        failureOf(kit -> {
            kit.system().spawnThread(new Scripted("thread", Scripted::receive));
            start(kit, "pinned", self -> Fiber.pinned(self::receive));
            Strand.sleep(1);
            throw new AssertionError();
        });
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("weft-simulation"));
    }
}
