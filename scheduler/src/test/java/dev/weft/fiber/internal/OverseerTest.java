package dev.weft.fiber.internal;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.Strand;
import dev.weft.testing.LogCapture;
import dev.weft.testing.Schedulers;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OverseerTest {
    private static final SchedulerConfig PATIENT = SchedulerConfig.defaults().withStuckWarning(Duration.ofMinutes(1));

    @RegisterExtension
    final LogCapture log = new LogCapture();

    @RegisterExtension
    final Schedulers schedulers = new Schedulers();

    private final AgentEngine engine = (AgentEngine) schedulers.agentDispatcher(IdleStrategy.parking(), PATIENT);
    private final CompletableFuture<Object> release = new CompletableFuture<>();

    @Test
    void aWarningShowsWhereTheFiberWasStuckThoughItsReliefHasEndedTheTurn() {
        Task stuck = new Task() {
            @Override
            protected boolean tryBecomeFiber() {
                return true;
            }

            @Override
            protected void body() {
                release.join();
            }

            /** Holds the report back until the turn is over. */
            @Override
            protected void onStuck() {
                eventually().until(this::isDone);
            }

            @Override
            public String name() {
                return "stuck";
            }
        };
        stuck.enlist(engine);
        stuck.start(Task.Mode.FIBER);
        Fiber.start(engine, "releaser", () -> release.complete("go"));
        eventually().until(() -> !log.records("\"stuck\" has held").isEmpty());
        assertThat(log.records("\"stuck\" has held").get(0).getThrown())
                .hasStackTraceContaining("CompletableFuture.join");
    }

    /** This shift has no thread, which is as slow to wake as one can be. */
    @Test
    void aShiftThatHasYetToWakeCannotBeRelieved() {
        Duty duty = new Duty(engine, (ForkJoinEngine) schedulers.with(PATIENT), IdleStrategy.parking());
        Shift waking = new Shift(duty);
        duty.passTo(waking);
        assertThat(waking.tryRelieve(waking.turn())).isFalse();
    }

    @Test
    void aFiberThatGetsStuckAfterAPinIsRelieved() throws Exception {
        Fiber<Object> fiber = StrandKind.PINNED.start(engine, () -> {
            Strand.sleep(1);
            Fiber.start(engine, "releaser", () -> release.complete("go"));
            return release.join();
        });
        assertThat(fiber.get()).isEqualTo("go");
    }
}
