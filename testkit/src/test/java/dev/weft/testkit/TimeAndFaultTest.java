package dev.weft.testkit;

import static dev.weft.testkit.Scripted.MINUTE;
import static dev.weft.testkit.Scripted.serve;
import static dev.weft.testkit.Scripted.start;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.fiber.Strand;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.SupervisionEvent;
import dev.weft.supervision.SupervisorSpec;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class TimeAndFaultTest extends SimulatedSuite {
    @Test
    void aDayOfBackoffFollowsTheClock() {
        SOME.seeds(5).run(kit -> {
            kit.allowCrash(IOException.class);
            List<Long> hours = new ArrayList<>();
            ChildSpec<Object> link = ChildSpec.<Object>of("link", () -> new BasicActor<Object, Void>() {
                        @Override
                        protected Void doRun() throws IOException {
                            hours.add(Duration.ofNanos(system().scheduler().nanoTime())
                                    .toHours());
                            throw new IOException("down");
                        }
                    })
                    .backoff(ofHours(1), ofHours(8))
                    .jitter(0);
            SupervisorSpec.oneForOne("root").maxRestarts(1, MINUTE).child(link).start(kit.system());

            Strand.sleep(ofHours(24));

            assertThat(hours).containsExactly(0L, 1L, 3L, 7L, 15L, 23L);
        });
    }

    @Test
    void timeoutsAreExactOnFibersAndThreads() {
        assertThat(outcomesOf(kit -> {
                    Scripted thread = new Scripted("thread", self -> self.receive(ofMillis(250)));
                    kit.system().spawnThread(thread);
                    thread.join();
                    start(kit, "fiber", self -> self.receive(ofHours(1))).join();
                    return kit.now();
                }))
                .containsOnly("PT1H0.25S");
    }

    @Test
    void randomNumbersFollowTheSeed() {
        Observed draw = kit -> kit.system().scheduler().random().nextLong();
        assertThat(outcomesOf(draw)).hasSize(100).isEqualTo(outcomesOf(draw));
    }

    @Test
    void timersAreLateByNoMoreThanIsAllowed() {
        assertThat(outcomesOf(kit -> {
                    kit.faults().delayTimers(ofMillis(8));
                    Strand.sleep(1);
                    return kit.now().toMillis();
                }))
                .containsOnly("1", "2", "3", "4", "5", "6", "7", "8", "9");
        SOME.seeds(1)
                .run(kit -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> kit.faults().delayTimers(ofMillis(-1))));
    }

    private static Set<String> eventsUnder(BiConsumer<Faults, ActorRef<?>> announce) {
        return outcomesOf(kit -> {
            List<String> events = new ArrayList<>();
            ChildSpec<Object> a = ChildSpec.of("a", () -> Scripted.server("a", message -> true));
            ChildSpec<Object> b = ChildSpec.of("b", () -> Scripted.server("b", message -> true));
            var tree = SupervisorSpec.oneForOne("root")
                    .child(a)
                    .child(b)
                    .onEvent(event -> {
                        if (event instanceof SupervisionEvent.Ended || event instanceof SupervisionEvent.StartFailed) {
                            events.add(event.getClass().getSimpleName() + " " + event.path());
                        }
                    })
                    .start(kit.system());
            announce.accept(kit.faults(), tree.ref(a));
            Probe<Object> probe = kit.probe("probe");
            for (int i = 0; i < 5; i++) {
                tree.ref(a).send(i);
                tree.ref(b).send(i);
                probe.ref().send(i);
            }
            Strand.sleep(MINUTE);
            return events;
        });
    }

    @Test
    void eachFaultStrikesAtMostOnceAndOnlyItsVictim() {
        assertThat(eventsUnder((faults, a) -> faults.crash(a))).containsOnly("[]", "[Ended root/a]");
        assertThat(eventsUnder((faults, a) -> faults.crashAny()))
                .containsOnly("[]", "[Ended root/a]", "[Ended root/b]");
        assertThat(eventsUnder((faults, a) -> {
                    faults.failStart(a);
                    a.kill();
                }))
                .containsOnly("[Ended root/a]", "[Ended root/a, StartFailed root/a]");
        assertThat(eventsUnder((faults, a) -> {
                    faults.crashAny();
                    faults.failAnyStart();
                    faults.clear();
                }))
                .containsOnly("[]");
    }

    @Test
    void anActionRunsAtAnyPointOrNever() {
        assertThat(outcomesOf(kit -> {
                    List<Object> seen = new ArrayList<>();
                    ActorRef<Object> sink = serve(kit.system(), "sink", seen::add);
                    kit.faults().sometime("meddler", () -> sink.send("x"));
                    sink.send("a");
                    sink.send("b");
                    Strand.sleep(MINUTE);
                    kit.faults().clear();
                    Strand.sleep(MINUTE);
                    return seen;
                }))
                .containsOnly("[a, b]", "[x, a, b]", "[a, x, b]", "[a, b, x]");
    }

    @Test
    void aLateTimerDoesNotLengthenASilence() {
        assertThat(outcomesOf(kit -> {
                    Probe<String> probe = kit.probe("probe");
                    kit.faults().delayTimers(ofMillis(500));
                    kit.system()
                            .scheduler()
                            .schedule(ofMillis(1_001), () -> probe.ref().send("due"));
                    probe.expectSilence(ofMillis(900));
                    return probe.expectA(String.class);
                }))
                .containsOnly("due");
    }

    @Test
    void anActionEndsWithItsTestAndFailsItOnlyBefore() {
        assertThat(outcomesOf(kit -> {
                    start(kit, "slow to stop", self -> Strand.sleep(2_000));
                    kit.faults().sometime("late", () -> {
                        Strand.sleep(1_001);
                        throw new IOException("after the end");
                    });
                    Strand.sleep(1);
                    return "passed";
                }))
                .containsOnly("passed");
        assertThat(failureOf(kit -> {
                    kit.faults().sometime("broken", () -> {
                        throw new IOException("at once");
                    });
                    Strand.sleep(1);
                }))
                .hasMessageContainingAll("The fault \"broken\" threw", "at once");
    }
}
