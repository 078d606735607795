package dev.weft.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSnapshot.State;
import dev.weft.actor.ActorSystem;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.supervision.SupervisorSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderTest extends OperationsSuite {
    private List<RecordedEvent> events;

    private Stream<RecordedEvent> events(String name) {
        return events.stream().filter(event -> event.getEventType().getName().equals("weft." + name));
    }

    @Test
    void aRecordingThatBeginsLateGetsEveryKindOfEvent(@TempDir Path folder) throws Exception {
        use(ActorSystem.builder("test").scheduler(SchedulerConfig.defaults().withStuckWarning(Duration.ofMillis(20))));
        ActorRef<Object> till = SupervisorSpec.oneForOne("shop")
                .child(child("till"))
                .start(system)
                .ref(child("till"));
        ActorRef<Object> slow = spawn("slow");
        ActorRef<Object> idle = spawn("idle");
        ActorRef<Object> dropping = spawn("dropping", 1, OverflowPolicy.DROP);
        ActorRef<Object> blocking = spawn("blocking", 1, OverflowPolicy.BLOCK);
        ActorRef<Object> stuck = spawn("stuck");
        long floodMillis;
        try (Recording recording = new Recording()) {
            recording.enable("weft.SlowMessage").withThreshold(Duration.ofSeconds(1));
            recording.start();
            ping(idle);
            act(slow, self -> Fiber.sleep(1_100));
            crash(till, "secret");
            ping(till);
            hold(dropping);
            long began = System.nanoTime();
            for (int i = 0; i < 10_000; i++) {
                dropping.send(i);
            }
            floodMillis = (System.nanoTime() - began) / 1_000_000;
            pin(blocking);
            awaitState(blocking, State.PINNED);
            blocking.send(1);
            act(till, self -> blocking.send(2));
            until(() -> awaitState(till, State.WAITING), seen -> seen.awaited() == blocking);
            stall(stuck);
            until(() -> log.messages("\"stuck\" has held a carrier"), found -> !found.isEmpty());
            ping(slow);
            ping(idle);
            recording.dump(folder.resolve("weft.jfr"));
        }
        events = RecordingFile.readAllEvents(folder.resolve("weft.jfr"));

        assertThat(events("Crash")).singleElement().satisfies(event -> {
            assertThat(event.getString("actor")).isEqualTo("shop/till");
            assertThat(event.getClass("failureClass").getName()).isEqualTo("java.lang.IllegalStateException");
        });
        assertThat(events("Restart").map(event -> event.getString("actor") + event.getLong("restarts")))
                .containsExactly("shop/till1");
        assertThat(events("Overflow").map(event -> event.getString("actor") + " " + event.getString("policy")))
                .contains("dropping DROP", "blocking BLOCK")
                .hasSizeLessThanOrEqualTo(2 + (int) (floodMillis + 1) / 100);
        assertThat(events("Pin").map(event -> event.getString("fiber"))).containsOnly("blocking");
        assertThat(events("StuckCarrier")
                        .filter(event -> event.getString("fiber").equals("stuck")))
                .anyMatch(event -> event.getString("frames").contains("CompletableFuture.get"));
        assertThat(events("SlowMessage").map(event -> event.getString("actor")))
                .contains("slow")
                .doesNotContain("idle");
    }
}
