package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Opens once, and wakes every strand that waits for that. A waiter that gives up leaves nothing behind.
 *
 * <p>A waiter signs up and then reads {@code open}; the opener writes {@code open} and then looks for waiters. The usual
 * single waiter takes no lock.
 */
public final class Latch implements Blocker {
    private static final VarHandle FIRST = Handles.field(MethodHandles.lookup(), "first", Task.class);

    private final String description;
    private volatile boolean open;
    private volatile @Nullable Task first;

    /** Its contents are guarded by this object's lock. */
    private volatile @Nullable Set<Task> others;

    public Latch(String description) {
        this.description = description;
    }

    public void open() {
        if (open) {
            return;
        }
        open = true;
        Task waiter = first;
        if (waiter != null) {
            waiter.wake(this);
        }
        if (others != null) {
            for (Task other : otherWaiters()) {
                other.wake(this);
            }
        }
    }

    public void await() throws InterruptedException {
        await(Task.NEVER);
    }

    /** False if the deadline, on the caller's clock, passed first. */
    public boolean await(long deadline) throws InterruptedException {
        Task self = Task.current();
        if (!FIRST.compareAndSet(this, (Task) null, self)) {
            join(self);
        }
        try {
            return Waits.await(self, this, deadline);
        } finally {
            if (first == self) {
                FIRST.setRelease(this, (Task) null);
            } else {
                leave(self);
            }
        }
    }

    private synchronized void join(Task waiter) {
        Set<Task> waiters = others;
        if (waiters == null) {
            waiters = new LinkedHashSet<>(2);
            others = waiters;
        }
        waiters.add(waiter);
    }

    private synchronized void leave(Task waiter) {
        Set<Task> waiters = others;
        if (waiters != null) {
            waiters.remove(waiter);
        }
    }

    private synchronized List<Task> otherWaiters() {
        Set<Task> waiters = others;
        return waiters == null ? List.of() : List.copyOf(waiters);
    }

    public boolean isAwaited() {
        return first != null || !otherWaiters().isEmpty();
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
