package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The live tasks of an engine, so that closing can reach them. They are linked through their own fields, in stripes
 * chosen by the starting thread, so that carriers seldom meet at a lock. The low bits of a task's id name its stripe.
 */
final class TaskRegistry {
    private final Stripe[] stripes;
    private final String name;
    private volatile boolean open = true;

    /** Takes a power of two. With one stripe, the ids count from 1 whichever threads start the tasks. */
    TaskRegistry(String name, int count) {
        stripes = new Stripe[count];
        this.name = name;
        for (int i = 0; i < stripes.length; i++) {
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
        Stripe stripe = stripes[(int) Thread.currentThread().getId() & (stripes.length - 1)];
        stripe.lock();
        try {
            task.checkAdmitted();
            checkOpen();
            stripe.lastId += stripes.length;
            task.id = stripe.lastId;
            Task last = stripe.last;
            if (last != null) {
                task.previous = last;
                last.following = task;
            }
            stripe.last = task;
        } finally {
            stripe.unlock();
        }
    }

    /** Does nothing if the task was already removed. */
    void remove(Task task) {
        Stripe stripe = stripes[task.id & (stripes.length - 1)];
        stripe.lock();
        try {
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
        } finally {
            stripe.unlock();
        }
        if (!open) {
            synchronized (stripe) {
                stripe.notifyAll();
            }
        }
    }

    /** Newest first within each stripe. */
    List<Task> snapshot() {
        List<Task> tasks = new ArrayList<>();
        for (Stripe stripe : stripes) {
            stripe.lock();
            try {
                for (Task task = stripe.last; task != null; task = task.previous) {
                    tasks.add(task);
                }
            } finally {
                stripe.unlock();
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
                while (!stripe.isEmpty()) {
                    long began = System.nanoTime();
                    TimeUnit.NANOSECONDS.timedWait(stripe, periodNanos);
                    if (System.nanoTime() - began >= periodNanos) {
                        return;
                    }
                }
            }
        }
    }

    /** Its fields are guarded by a spin lock, which takes half the atomic operations of a monitor. That serves to wait. */
    private static final class Stripe {
        private static final VarHandle LOCKED = Handles.field(MethodHandles.lookup(), "locked", boolean.class);

        @SuppressWarnings("UnusedVariable") // through LOCKED
        private boolean locked;

        @Nullable
        Task last;

        int lastId;

        Stripe(int index) {
            lastId = index;
        }

        void lock() {
            for (int attempt = 0; !LOCKED.compareAndSet(this, false, true); attempt++) {
                Spin.pause(attempt);
            }
        }

        void unlock() {
            LOCKED.setRelease(this, false);
        }

        boolean isEmpty() {
            lock();
            boolean empty = last == null;
            unlock();
            return empty;
        }
    }
}
