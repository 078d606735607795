package dev.weft.actor;

import static dev.weft.actor.ActorSuite.LONG;
import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Task;
import dev.weft.testing.LogCapture;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** All fibers here share one thread, so one gets a turn in the middle of another's loop only if that yields. */
class YieldingTest {
    private static final int MANY = 5_000;

    @RegisterExtension
    final LogCapture log = new LogCapture();

    @AutoClose
    private final Scheduler single = Scheduler.agentDispatcher("single", IdleStrategy.parking());

    @AutoClose
    private final ActorSystem system =
            ActorSystem.builder("test").scheduler(single).build();

    private void run(Script.Body body) throws Exception {
        Script actor = new Script(body);
        system.spawn(actor);
        actor.join();
    }

    @Test
    void aLoopOfTimerCallsYields() throws Exception {
        run(self -> {
            Fiber<?> duringStarts = Fiber.start(() -> {});
            for (int key = 0; key < MANY; key++) {
                self.startTimer(key, "due", LONG);
            }
            assertThat(duringStarts.isAlive()).isFalse();
            Fiber<?> duringCancels = Fiber.start(() -> {});
            for (int key = 0; key < MANY; key++) {
                self.cancelTimer(key);
            }
            assertThat(duringCancels.isAlive()).isFalse();
        });
    }

    @Test
    void anEndYieldsBetweenItsWatchesAndTellsEachOnceInOrder() throws Exception {
        run(self -> {
            Script target = new Script(Script::receive);
            system.spawn(target);
            List<Object> watches = new ArrayList<>();
            for (int i = 0; i < MANY; i++) {
                watches.add(self.watch(target.ref(), ExitMessage::watch));
            }
            target.ref().send("end");
            List<Object> fired = new ArrayList<>(List.of(self.receive()));
            assertThat(target.spawned().isOver()).isFalse();
            target.join();
            fired.addAll(self.drain());
            assertThat(fired).isEqualTo(watches);
        });
    }

    @Test
    void theEndAfterAFailedInitGoesOnThoughItIsKilledAndInterruptedBetweenItsWatches() throws Exception {
        run(self -> {
            Script target = new Script(Script::receive) {
                @Override
                protected void init() throws InterruptedException {
                    receive();
                    throw new IllegalStateException("no start");
                }
            };
            system.spawn(target);
            List<Object> watches = new ArrayList<>();
            for (int i = 0; i < MANY; i++) {
                watches.add(self.watch(target.ref(), ExitMessage::watch));
            }
            target.ref().send("fail");
            List<Object> fired = new ArrayList<>(List.of(self.receive()));
            assertThat(target.spawned().isOver()).isFalse();
            target.spawned().kill();
            target.spawned().interrupt();
            target.spawned().awaitEnd(Task.NEVER);
            assertThat(target.spawned().failure()).hasMessage("no start");
            fired.addAll(self.drain());
            assertThat(fired).isEqualTo(watches);
        });
    }

    /** A scheduler that closed without waiting for it would leave the rest untold. */
    @Test
    void aStrandThatEndsJustAsItIsToBeDeclaredDeadStaysListedWhileItTells() throws Exception {
        CompletableFuture<Object> release = new CompletableFuture<>();
        CompletableFuture<Object> timerIsFree = new CompletableFuture<>();
        CompletableFuture<Boolean> listed = new CompletableFuture<>();
        Engine engine = (Engine) single;
        Script target = new Script(self -> release.join());
        Handler onOutlastingTheKill = new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord record) {
                release.complete("go");
                eventually().until(target.spawned()::hasEnded);
                engine.startTimer(engine.nanoTime(), () -> timerIsFree.complete("free"));
            }
        };
        Logger weft = Logger.getLogger("dev.weft");
        try (ActorSystem hasty = ActorSystem.builder("hasty")
                .scheduler(single)
                .killGrace(Duration.ofMillis(1))
                .build()) {
            hasty.spawn(target);
            target.strand.join();
            target.spawned().ties().tryAdd((ended, reason) -> {
                timerIsFree.join();
                listed.complete(engine.tasks().contains(target.spawned()));
            });
            weft.addHandler(onOutlastingTheKill);
            target.ref().kill();
            assertThat(listed.get()).isTrue();
        } finally {
            weft.removeHandler(onOutlastingTheKill);
        }
    }
}
