package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The live tasks of an engine, so that closing can reach them. They are linked through their own fields, in stripes
 * chosen by the starting thread, so that carriers seldom meet at a lock. The low bits of a task's id name its stripe.
 */
final class TaskRegistry {
    private static final int BATCH = 512;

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

    /** Newest first within each stripe. A lock is held only to copy a batch, so a long walk holds nobody up. */
    void forEach(Engine.Visitor visitor) {
        List<Task> batch = new ArrayList<>();
        for (int index = 0; index < stripes.length; index++) {
            Bookmark mark = null;
            try {
                do {
                    batch.clear();
                    mark = copyBatch(index, mark, batch);
                    for (Task task : batch) {
                        visitor.visit(task);
                    }
                } while (mark != null);
            } finally {
                if (mark != null) {
                    remove(mark);
                }
            }
        }
    }

    /** Copies the tasks before a mark, or the newest. Gives the mark for the rest, if there is more. */
    private @Nullable Bookmark copyBatch(int index, @Nullable Bookmark from, List<Task> batch) {
        Bookmark next = null;
        Stripe stripe = stripes[index];
        stripe.lock();
        try {
            Task task = from == null ? stripe.last : from.previous;
            for (; task != null && batch.size() < BATCH; task = task.previous) {
                if (!(task instanceof Bookmark)) {
                    batch.add(task);
                }
            }
            if (task != null) {
                next = new Bookmark(index, task);
            }
        } finally {
            stripe.unlock();
        }
        if (from != null) {
            remove(from);
        }
        return next;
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

    /** A walk's place in a stripe. It is linked as a task is, so it stays good whichever of its neighbours end. */
    private static final class Bookmark extends Task {
        /** Links it behind a task that is not the last. Needs the stripe's lock. */
        Bookmark(int stripe, Task older) {
            id = stripe;
            previous = older;
            following = older.following;
            Objects.requireNonNull(following).previous = this;
            older.following = this;
        }

        @Override
        protected void body() {
            throw new IllegalStateException("a bookmark does not run");
        }

        @Override
        public String name() {
            return "bookmark";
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
