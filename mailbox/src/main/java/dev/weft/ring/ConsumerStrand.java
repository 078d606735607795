package dev.weft.ring;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Spin;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import dev.weft.fiber.internal.Weaving;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A fiber or a thread of the ring's own, which drives one run and pauses through an idle strategy. */
final class ConsumerStrand extends Task {
    /** Keeps a strategy that always throws from spinning. */
    private static final long PAUSE_AFTER_ERROR = TimeUnit.MILLISECONDS.toNanos(10);

    /** A batch of several events, but fewer than this, was taken from right behind a producer that is at work. */
    private static final int CLOSE_BEHIND = 256;

    private final Run run;
    private final DutyCycle<?> cycle;
    private final IdleStrategy strategy;

    /** Whether to let such a producer get ahead, since each look at its cache lines stalls it. Spinners want no delay. */
    private final boolean standsBack;

    ConsumerStrand(Run run, DutyCycle<?> cycle, IdleStrategy strategy, int maxBatch) {
        this.run = run;
        this.cycle = cycle;
        this.strategy = strategy;
        boolean spins = strategy.equals(IdleStrategy.busySpin()) || strategy.equals(IdleStrategy.noOp());
        standsBack = !(strategy instanceof IdleStrategy.Wakeable) && !spins && maxBatch >= CLOSE_BEHIND;
        run.driveBy(this);
    }

    void launch(Engine engine, @Nullable ThreadFactory threads) {
        enlist(engine);
        if (threads != null) {
            start(threads);
        } else {
            start(Weaving.hasSeen(cycle.usersCode()) ? Mode.FIBER : Mode.UNWOVEN);
        }
    }

    @Override
    @Suspendable
    protected void body() {
        try {
            run.begin(strategy instanceof IdleStrategy.Wakeable wakeable ? wakeable::wake : () -> {});
            while (run.goesOn()) {
                checkKilled();
                idle(run.step());
            }
        } catch (Throwable thrown) {
            run.fail(thrown);
        }
        Thread.interrupted(); // it was meant for the handler, and would cut the cleaning up short
        run.end();
    }

    /** No sequence moves here, so whatever goes wrong, no event is skipped. */
    private void idle(int workCount) throws Throwable {
        if (!run.goesOn()) {
            return;
        }
        try {
            if (workCount == 0) {
                checkInterrupt();
                pace(1);
            } else if (standsBack && workCount > 1 && workCount < CLOSE_BEHIND) {
                Spin.standBack();
            }
            strategy.idle(workCount);
            if (workCount == 0 && run.consumer.isRunning()) {
                checkInterrupt(); // it was for the wait, and would fail the next event
            }
        } catch (Throwable thrown) {
            cycle.report(thrown);
            pauseAfterError();
        }
    }

    private void pauseAfterError() {
        Thread.interrupted(); // an error handler that sets the flag again would be told of it without end
        Waits.pause(PAUSE_AFTER_ERROR);
    }

    @Override
    public String name() {
        return run.name();
    }
}
