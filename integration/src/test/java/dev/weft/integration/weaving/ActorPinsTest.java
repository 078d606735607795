package dev.weft.integration.weaving;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.LocalActor;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Restart;
import dev.weft.supervision.SupervisorSpec;
import dev.weft.testing.LogCapture;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a user sees of an actor that pins: the log, the count, the refusal and the limit. */
class ActorPinsTest {
    private static final SchedulerConfig TWO_CARRIERS =
            SchedulerConfig.defaults().withCarriers(2);

    @RegisterExtension
    final LogCapture log = new LogCapture();

    private static final class Locked extends BasicActor<Integer, Integer> {
        Locked(String name) {
            super(name);
        }

        @Override
        protected Integer doRun() throws InterruptedException {
            synchronized (this) {
                return receive();
            }
        }
    }

    private static final class Pairing extends BasicActor<Integer, List<String>> {
        private final List<String> pairs = new ArrayList<>();

        Pairing() {
            super("pairing");
        }

        @Override
        protected List<String> doRun() {
            List<String> keys = new ArrayList<>(List.of("a", "b"));
            keys.forEach(key -> pair(key + key));
            keys.forEach(this::pair);
            return pairs;
        }

        private void pair(String key) {
            try {
                pairs.add(key + receive());
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @Test
    void eachPinIsCountedAndEachPlaceIsReportedOnce() throws Exception {
        try (ActorSystem system = systemWith(TWO_CARRIERS)) {
            ActorRef<Integer> pairing = system.spawn(new Pairing());
            for (int number = 1; number <= 4; number++) {
                awaitPins(system, number);
                pairing.send(number);
            }

            assertThat(resultOf(pairing)).isEqualTo(List.of("aa1", "bb2", "a3", "b4"));
            assertThat(system.scheduler().pinCount()).isEqualTo(4);
            assertThat(log.messages("is pinned"))
                    .hasSize(2)
                    .allSatisfy(report -> assertThat(report)
                            .contains("pairing", "java.util.ArrayList.forEach(ArrayList.java:", "plain loop")
                            .containsPattern("Pairing\\.doRun\\(ActorPinsTest.java:\\d+\\)"));
        }
    }

    @Test
    void aSupervisedActorWithNoInitPinsLikeAnyOther() throws Exception {
        try (ActorSystem system = systemWith(TWO_CARRIERS)) {
            ChildSpec<Integer> child = ChildSpec.of("pairing", Pairing::new).restart(Restart.TEMPORARY);
            ActorRef<Integer> pairing =
                    SupervisorSpec.oneForOne("top").child(child).start(system).ref(child);
            for (int number = 1; number <= 4; number++) {
                awaitPins(system, number);
                pairing.send(number);
            }

            assertThat(resultOf(pairing)).isEqualTo(List.of("aa1", "bb2", "a3", "b4"));
        }
    }

    @Test
    void failOnPinEndsTheActorWithThePlaceAndTheRemedy() {
        try (ActorSystem system = systemWith(TWO_CARRIERS.withFailOnPin(true))) {
            ActorRef<Integer> locked = system.spawn(new Locked("clerk"));

            assertThatThrownBy(() -> resultOf(locked))
                    .cause()
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll("clerk", "Locked.doRun(ActorPinsTest.java:", "failOnPin", "synchronized");
            assertThat(system.scheduler().pinCount()).isOne();
        }
    }

    @Test
    void failOnPinSparesSuspensionsAndChosenPins() throws Exception {
        try (ActorSystem system = systemWith(TWO_CARRIERS.withFailOnPin(true))) {
            Fiber<String> fiber = Fiber.start(system.scheduler(), "sleeper", () -> {
                Fiber.sleep(1);
                return Fiber.pinned(() -> {
                    Fiber.sleep(1);
                    return "rested";
                });
            });

            assertThat(fiber.get()).isEqualTo("rested");
            assertThat(system.scheduler().pinCount()).isZero();
        }
    }

    @Test
    void aRefusedSendLeavesNoMessageBehind() throws Exception {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        try (ActorSystem system = systemWith(TWO_CARRIERS.withFailOnPin(true))) {
            ActorRef<String> narrow =
                    system.spawn(new BasicActor<String, String>(new MailboxConfig(1, OverflowPolicy.BLOCK)) {
                        @Override
                        protected String doRun() throws Exception {
                            Fiber.await(gate);
                            return receive() + " " + receive();
                        }
                    });
            Fiber<Boolean> sender = Fiber.start(system.scheduler(), "sender", () -> {
                narrow.send("first");
                assertThatThrownBy(() -> narrow.send("refused")).hasMessageContaining("failOnPin");
                gate.complete(null);
                narrow.send("second");
                return true;
            });

            assertThat(sender.get(30, TimeUnit.SECONDS)).isTrue();
            assertThat(resultOf(narrow)).isEqualTo("first second");
        }
    }

    @Test
    void aThousandPinnedActorsAllFinishAndOneBeyondTheLimitIsToldWhy() throws Exception {
        try (ActorSystem system = systemWith(TWO_CARRIERS.withMaxPinned(1000))) {
            List<ActorRef<Integer>> refs = IntStream.rangeClosed(0, 1000)
                    .mapToObj(n -> system.spawn(new Locked("clerk" + n)))
                    .toList();
            eventually().until(() -> log.records("clerk").stream().anyMatch(entry -> entry.getThrown() != null));

            refs.forEach(ref -> ref.send(1));

            List<Object> outcomes = new ArrayList<>();
            for (ActorRef<Integer> ref : refs) {
                try {
                    outcomes.add(resultOf(ref));
                } catch (ExecutionException e) {
                    outcomes.add(e.getCause());
                }
            }
            assertThat(outcomes)
                    .filteredOn(outcome -> !outcome.equals(1))
                    .singleElement()
                    .asString()
                    .contains("IllegalStateException", "clerk", "1000 fibers are already pinned", "maxPinned");
            assertThat(log.messages("is pinned")).hasSize(1);
        }
    }

    private static ActorSystem systemWith(SchedulerConfig config) {
        return ActorSystem.builder("pins").scheduler(config).build();
    }

    private static void awaitPins(ActorSystem system, long count) {
        eventually().until(() -> system.scheduler().pinCount() >= count);
    }

    private static Object resultOf(ActorRef<?> actor) throws Exception {
        return LocalActor.get(actor, 30, TimeUnit.SECONDS);
    }
}
