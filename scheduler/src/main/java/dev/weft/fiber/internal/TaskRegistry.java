package dev.weft.fiber.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The live tasks of an engine, so that closing can reach them. They are linked through their own fields, in stripes
 * chosen by the starting thread, so that carriers seldom meet at a lock. The low bits of a task's id name its stripe.
 */
final class TaskRegistry {
    private static final int STRIPES = 16;

    private final Stripe[] stripes = new Stripe[STRIPES];
    private final String name;
    private volatile boolean open = true;

    TaskRegistry(String name) {
        this.name = name;
        for (int i = 0; i < STRIPES; i++) {
            stripes[i] = new Stripe(i);
        }
    }

    boolean isOpen() {
        return open;
    }

    void checkOpen() {
        if (!open) {
            throw new IllegalStateException("scheduler " + Log.quote(name) + " is closed");
        }
    }

    void add(Task task) {
        Stripe stripe = stripes[(int) Thread.currentThread().getId() & (STRIPES - 1)];
        synchronized (stripe) {
            task.checkAdmitted();
            checkOpen();
            stripe.lastId += STRIPES;
            task.id = stripe.lastId;
            Task last = stripe.last;
            if (last != null) {
                task.previous = last;
                last.following = task;
            }
            stripe.last = task;
        }
    }

    /** Does nothing if the task was already removed. */
    void remove(Task task) {
        Stripe stripe = stripes[task.id & (STRIPES - 1)];
        synchronized (stripe) {
            Task previous = task.previous;
            Task following = task.following;
            if (following != null) {
                following.previous = previous;
            } else if (stripe.last == task) {
                stripe.last = previous;
            }
            if (previous != null) {
                previous.following = following;
            }
            task.previous = null;
            task.following = null;
            if (!open) {
                stripe.notifyAll();
            }
        }
    }

    /** Newest first within each stripe. */
    List<Task> snapshot() {
        List<Task> tasks = new ArrayList<>();
        for (Stripe stripe : stripes) {
            synchronized (stripe) {
                for (Task task = stripe.last; task != null; task = task.previous) {
                    tasks.add(task);
                }
            }
        }
        return tasks;
    }

    void refuseNewTasks() {
        open = false;
    }

    /** Waits, after {@link #refuseNewTasks}, until no task is left or a whole period passes in which none ends. */
    void awaitEmpty(long periodNanos) throws InterruptedException {
        for (Stripe stripe : stripes) {
            synchronized (stripe) {
                while (stripe.last != null) {
                    long began = System.nanoTime();
                    TimeUnit.NANOSECONDS.timedWait(stripe, periodNanos);
                    if (System.nanoTime() - began >= periodNanos) {
                        return;
                    }
                }
            }
        }
    }

    private static final class Stripe {
        @Nullable
        Task last;

        int lastId;

        Stripe(int index) {
            lastId = index;
        }
    }
}
