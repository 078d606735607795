package dev.weft.fiber;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fiber.internal.Engine;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class TimerTest extends SchedulerFixture {
    @Test
    void runsItsActionInAFiberAndNotEarly() throws Exception {
        CompletableFuture<Long> firedAt = new CompletableFuture<>();
        Duration delay = Duration.ofMillis(10);
        long due = scheduler.nanoTime() + delay.toNanos();

        scheduler.schedule(delay, () -> firedAt.complete(Strand.current().isFiber() ? scheduler.nanoTime() : -1));

        assertThat(firedAt.get()).isGreaterThanOrEqualTo(due);
    }

    @Test
    void aCancelledTimerNeverFires() throws Exception {
        Engine engine = (Engine) scheduler;
        AtomicBoolean fired = new AtomicBoolean();
        CompletableFuture<Boolean> later = new CompletableFuture<>();

        engine.startTimer(
                0,
                () -> { // no other timer can fire while this one runs
                    engine.startTimer(0, () -> fired.set(true)).cancel();
                    engine.startTimer(engine.deadlineIn(1_000_000), () -> later.complete(fired.get()));
                });

        assertThat(later.get()).isFalse();
    }

    @Test
    void anActionThatWaitsHoldsUpNoOther() throws Exception {
        CompletableFuture<Strand> first = new CompletableFuture<>();
        CompletableFuture<Boolean> second = new CompletableFuture<>();
        single.schedule(Duration.ZERO, () -> {
            first.complete(Strand.current());
            Strand.park();
        });
        Strand waiting = first.get();

        single.schedule(Duration.ofMillis(-1), () -> second.complete(waiting.isAlive()));

        assertThat(second.get()).isTrue();
    }

    @Test
    void sleepsAndTimeoutsStillEndAfterCallbacksThrowAndAWakeUpIsRefused() throws Exception {
        Runnable broken = () -> {
            throw new IllegalStateException("boom");
        };
        single.close();

        scheduler.schedule(Duration.ZERO, broken);
        ((Engine) scheduler).startTimer(0, broken);
        ((Engine) scheduler).startTimer(0, () -> Fiber.start(single, "refused", () -> {}));

        eventually().until(() -> log.records("failed").size() == 3);
        Fiber<String> sleeper = start(() -> {
            Fiber.sleep(1);
            Strand.park(Duration.ofMillis(1));
            return "woke";
        });
        assertThat(sleeper.get()).isEqualTo("woke");
    }
}
