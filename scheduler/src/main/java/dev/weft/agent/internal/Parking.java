package dev.weft.agent.internal;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Task;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parks until it has a permit. The idler clears the permit and then looks for work; a waker brings work and then looks
 * at the permit. Each has a fence in between, so a waker that finds the permit set may leave it at that. It stays set
 * while the cycle is busy, and wakers then write nothing.
 */
public final class Parking implements IdleStrategy.Wakeable, Blocker {
    private volatile @Nullable String awaited;
    private volatile boolean permit;
    private volatile @Nullable Task idler;

    /** Names what the idler waits for, and refuses a second idler, which would take the first one's wake-ups. */
    public synchronized void dedicateTo(String work) {
        if (awaited != null) {
            throw new IllegalArgumentException("A parking strategy serves one strand, but this one would wait for "
                    + awaited + " and for " + work + ": supply a new one each time");
        }
        awaited = work;
    }

    @Override
    public void idle() {
        Task self = Task.current();
        if (idler != self) {
            idler = self;
        }
        while (!permit && !Thread.currentThread().isInterrupted()) {
            self.checkKilled();
            self.park(this);
        }
        self.checkKilled();
        permit = false;
        VarHandle.fullFence();
    }

    @Override
    public void wake() {
        VarHandle.fullFence();
        if (!permit) {
            permit = true;
            Task task = idler;
            if (task != null) {
                task.wake(this);
            }
        }
    }

    @Override
    public boolean isReady() {
        return permit;
    }

    @Override
    public String describe() {
        return Objects.requireNonNullElse(awaited, "work");
    }
}
