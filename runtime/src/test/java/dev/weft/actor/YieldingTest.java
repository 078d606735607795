package dev.weft.actor;

import static dev.weft.actor.ActorSuite.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** All fibers here share one thread, so one gets a turn in the middle of another's loop only if that yields. */
class YieldingTest {
    private static final int MANY = 5_000;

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
}
