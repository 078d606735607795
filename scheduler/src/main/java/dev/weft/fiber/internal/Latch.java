package dev.weft.fiber.internal;

import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens once, and wakes every strand that waits for that. A waiter that gives up leaves nothing behind. */
public final class Latch implements Blocker {
    private final String description;
    private volatile boolean open;
    private @Nullable Set<Task> waiters;

    public Latch(String description) {
        this.description = description;
    }

    public void open() {
        Set<Task> woken;
        synchronized (this) {
            open = true;
            woken = waiters;
            waiters = null;
        }
        if (woken != null) {
            for (Task waiter : woken) {
                waiter.wake(this);
            }
        }
    }

    public void await() throws InterruptedException {
        await(Task.NEVER);
    }

    /** False if the deadline, on the caller's clock, passed first. */
    public boolean await(long deadline) throws InterruptedException {
        Task self = Task.current();
        join(self);
        try {
            return Waits.await(self, this, deadline);
        } finally {
            if (!open) {
                leave(self);
            }
        }
    }

    private synchronized void join(Task waiter) {
        if (!open) {
            if (waiters == null) {
                waiters = new LinkedHashSet<>(2);
            }
            waiters.add(waiter);
        }
    }

    private synchronized void leave(Task waiter) {
        if (waiters != null) {
            waiters.remove(waiter);
        }
    }

    public synchronized boolean isAwaited() {
        return waiters != null && !waiters.isEmpty();
    }

    @Override
    public boolean isReady() {
        return open;
    }

    @Override
    public String describe() {
        return description;
    }
}
