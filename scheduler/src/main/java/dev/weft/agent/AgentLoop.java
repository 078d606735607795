package dev.weft.agent;

import dev.weft.agent.internal.Parking;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * A runner's thread.
 *
 * <p>Ending the agent must end a pause, however long, but an interrupt in a step would close the agent's channels. So
 * the loop sets {@code pausing} and then looks at the state, and clears it before it looks again; the ender sets the
 * state and then interrupts only if {@code pausing} is set. The lock keeps that interrupt from the close hook.
 */
final class AgentLoop extends Task {
    private final Life life;
    private final IdleStrategy idle;
    private final IdleStrategy.@Nullable Wakeable wakeable;
    private volatile boolean pausing;

    AgentLoop(Life life, IdleStrategy idle) {
        this.life = life;
        this.idle = idle;
        wakeable = idle instanceof IdleStrategy.Wakeable strategy ? strategy : null;
        if (idle instanceof Parking parking) {
            parking.dedicateTo("work for " + life);
        }
    }

    void launch(Engine engine, @Nullable ThreadFactory threads) {
        enlist(engine);
        if (threads == null) {
            start(Mode.THREAD);
        } else {
            start(threads);
        }
    }

    @Override
    @Suspendable
    protected void body() {
        try {
            try {
                life.start();
                while (goesOn()) {
                    cycle();
                }
            } finally {
                life.end();
                synchronized (this) {
                    Thread.interrupted();
                }
                life.finish();
            }
        } catch (KilledError schedulerIsClosing) {
            // The agent has ended with it.
        }
    }

    private boolean goesOn() {
        try {
            checkInterrupt();
        } catch (InterruptedException e) {
            life.fail(e);
        }
        return life.isLive();
    }

    private void cycle() {
        int work = life.work();
        if (spend(1)) {
            switchPoint();
        }
        try {
            if (work > 0) {
                idle.idle(work);
            } else {
                pause();
            }
        } catch (Throwable thrown) {
            life.rethrowKill(thrown);
            life.report(life, thrown);
            Waits.pause(Life.RETRY_NANOS); // a strategy that always throws must not spin
        }
    }

    private void pause() {
        pausing = true;
        try {
            if (life.isLive()) {
                idle.idle(0);
            }
        } finally {
            pausing = false;
        }
    }

    void wakeFromPause() {
        if (wakeable != null) {
            wakeable.wake();
        }
    }

    /** A strategy that can be woken is spared the interrupt. */
    synchronized void cutPauseShort() {
        if (wakeable != null) {
            wakeable.wake();
        } else if (pausing) {
            interrupt();
        }
    }

    @Override
    public String name() {
        return life.role;
    }
}
