package dev.weft.fiber.internal;

import dev.weft.agent.IdleStrategy;
import dev.weft.agent.internal.Parking;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * An agent dispatcher's run queue, and the right to take from it. One {@link Shift} holds that right at a time, and
 * normally for ever. It is passed to another only while a fiber keeps the holder's thread.
 */
final class Duty {
    final AgentEngine engine;
    final ForkJoinEngine services;
    final Overseer overseer;

    /** Fibers, and shifts whose pinned fibers may go on. */
    final RunQueue queue = new RunQueue();

    private final IdleStrategy idle;
    private final IdleStrategy.@Nullable Wakeable wakeable;
    private final LogLimit log;

    // Guarded by this object's lock.
    private final List<Shift> shifts = new ArrayList<>();
    private final Deque<Shift> free = new ArrayDeque<>();

    private volatile @Nullable Shift holder;
    private volatile boolean closed;

    Duty(AgentEngine engine, ForkJoinEngine services, IdleStrategy idle) {
        this.engine = engine;
        this.services = services;
        this.idle = Objects.requireNonNull(idle, "idle");
        wakeable = idle instanceof IdleStrategy.Wakeable strategy ? strategy : null;
        if (idle instanceof Parking parking) {
            parking.dedicateTo("a fiber of " + engine);
        }
        overseer = new Overseer(this, wakeable != null);
        log = new LogLimit(services);
    }

    void begin() {
        passOn();
        overseer.rouse();
    }

    void add(Object entry) {
        queue.add(entry);
        if (wakeable != null) {
            wakeable.wake();
        }
    }

    /** For the holder. */
    void idle(int workCount) {
        try {
            idle.idle(workCount);
        } catch (Throwable thrown) {
            log.log(
                    new LogLimit.Topic(Log.AGENTS, Level.ERROR, this, thrown.getClass()),
                    () -> "The idle strategy of " + engine + " threw",
                    thrown);
            LockSupport.parkNanos(this, TimeUnit.MILLISECONDS.toNanos(1));
        }
    }

    /** Gives the duty to a free thread. If none can be had this throws, and the holder is unchanged. */
    synchronized void passOn() {
        if (closed) {
            return;
        }
        Shift next = free.poll();
        if (next == null) {
            next = new Shift(this);
            shifts.add(next);
        }
        Shift last = holder;
        holder = next;
        try {
            next.begin();
        } catch (RuntimeException | Error noThread) {
            next.shutdownNow();
            shifts.remove(next);
            holder = last;
            throw noThread;
        }
    }

    /** For the holder, which then has only to {@link #release} itself, or for the overseer that has relieved it. */
    void passTo(Shift waiting) {
        holder = waiting;
        waiting.resume();
    }

    /** A shift whose pinned fiber may go on, if there is one. */
    synchronized @Nullable Shift queuedShift() {
        return shifts.stream().filter(Shift::isQueued).findFirst().orElse(null);
    }

    synchronized void release(Shift shift) {
        free.push(shift);
    }

    Shift holder() {
        return Objects.requireNonNull(holder);
    }

    boolean isClosed() {
        return closed;
    }

    void close() {
        synchronized (this) {
            closed = true;
            shifts.forEach(Shift::shutdownNow);
        }
        if (wakeable != null) {
            wakeable.wake();
        }
        log.closeAll();
    }
}
