package dev.weft.fiber.internal;

import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.Suspendable;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * What tasks need from a scheduler. Every start, wait, wake-up, switch point and reading of the clock passes through
 * here, for fibers and threads alike, so another engine can decide all of them.
 */
public abstract non-sealed class Engine implements Scheduler {
    public final Stalls stalls = new Stalls();

    /** Makes a hook for each plain fiber that starts here, so that none finds another's context on its carrier. */
    public volatile MountHook.@Nullable Maker fiberContexts;

    final TaskRegistry registry;

    /** What a task may {@linkplain Task#spend spend} between switch points. With none, each operation is one. */
    final int fuel;

    private final String name;

    protected Engine(String name, int fuel) {
        this.name = Objects.requireNonNull(name, "name");
        this.fuel = fuel;
        this.registry = new TaskRegistry(name, fuel == 0 ? 1 : 16);
    }

    /**
     * Runs a fiber that has just started or been woken. It may still be parked, and several wakers may submit it; its
     * state word grants each turn once. Never throws, even when closed.
     */
    protected abstract void submit(Task fiber);

    /** Runs a fiber that has yielded. */
    protected abstract void submitBehindOthers(Task fiber);

    /** A hint: the calling fiber is suspending until another task has done something, which might therefore run next. */
    public void standAsideFor(Task awaited) {}

    /** Whether the calling task should yield at this switch point. */
    protected abstract boolean wantsSwitch(Task task);

    /**
     * Precedes a spawn, a signal, a reply, or a send that never waits, and follows a switch point that could not suspend.
     * An engine that explores orders may block the caller here.
     */
    protected void beforeEffect(Task task) {}

    /** Tells a simulation what the caller does. That may throw a fault at an actor that starts, receives or sends. */
    public void note(Deed deed, @Nullable Object target, @Nullable Object detail) {}

    /** Whether it runs one strand at a time on a clock of its own, and stands in for every scheduler that they make. */
    public boolean isSimulated() {
        return false;
    }

    /** What a simulation has in place of the real thing of this type. */
    public <T> @Nullable T standIn(Class<T> type) {
        return null;
    }

    protected abstract void startThread(Task task, Task.Mode mode);

    /** Starts a task on a thread of the user's factory. An engine that must own its threads ignores the factory. */
    protected void startThread(Task task, ThreadFactory factory) {
        startThread(task, Task.Mode.THREAD);
    }

    /**
     * The calling task, if it may owe switch points: a fiber, or any strand where each operation is one. This serves
     * operations so cheap that looking up a thread's task would show.
     */
    public final @Nullable Task pacedTask() {
        return pacesThreads() ? Task.current() : Carrier.mounted();
    }

    public final boolean pacesThreads() {
        return fuel == 0;
    }

    /** The calling task is about to {@link #block}, and nobody need wake it yet. True if its wait is over already. */
    boolean trySpin(Task task) {
        return false;
    }

    /** Blocks the calling task's thread until {@link #unblock}, an interrupt or the deadline. May return early. */
    protected abstract void block(Task task, long deadline);

    protected abstract void unblock(Task task);

    /** Calls back at a time on this engine's clock, or never if it is closed by then. The callback must not wait. */
    public abstract Timer startTimer(long deadline, Runnable callback);

    public abstract Executor blockingPool();

    /** A new source of numbers that nobody can guess, for any strand. A simulation gives a seeded one. */
    public RandomGenerator newSecretRandom() {
        return new SecureRandom();
    }

    /** The live tasks. A task is either in the list, or had not yet passed {@link Task#checkAdmitted}. */
    public final List<Task> tasks() {
        List<Task> tasks = new ArrayList<>();
        forEachTask(tasks::add);
        return tasks;
    }

    /** Visits the same as {@link #tasks()} lists, while others start and end. */
    public final void forEachTask(Visitor visitor) {
        registry.forEach(visitor);
    }

    /** It does not wait. The weaver would take a {@code Consumer} for something that may. */
    public interface Visitor {
        void visit(Task task);
    }

    public final String name() {
        return name;
    }

    /** Whether it is closed and its tasks are gone. */
    public final boolean isSpent() {
        return !registry.isOpen() && tasks().isEmpty();
    }

    /** The time after a timeout, or {@link Task#NEVER} if that is too far to count. */
    public final long deadlineIn(long nanos) {
        return nanos == Task.NEVER ? Task.NEVER : after(nanoTime(), nanos);
    }

    static long after(long time, long nanos) {
        long deadline = time + Math.max(0, nanos);
        return deadline < 0 ? Task.NEVER : deadline;
    }

    /** Whether the caller is a thread that runs this engine's timers or blocking calls. */
    public boolean isServiceThread() {
        return false;
    }

    /** A hint: whether fibers are waiting for whichever carrier is free first. */
    public boolean hasBacklog() {
        return false;
    }

    /** The present tick, if this engine is keeping any. */
    public @Nullable Tick tick() {
        return null;
    }

    @Override
    public long pinCount() {
        return 0;
    }

    /** Runs an action in a task of its own; once this engine is closed, in the caller. */
    public final void execute(Task.Mode mode, Runnable action) {
        Errand errand = new Errand(action);
        try {
            errand.enlist(this);
        } catch (IllegalStateException closed) {
            action.run();
            return;
        }
        errand.start(mode);
    }

    @Override
    public final Timer schedule(Duration delay, Runnable action) {
        Objects.requireNonNull(action, "action");
        Headroom.forOperation();
        registry.checkOpen();
        return startTimer(deadlineIn(TimeUnit.NANOSECONDS.convert(delay)), () -> {
            try {
                Fiber.start(this, "timer", action);
            } catch (IllegalStateException closed) {
                // Closing drops the timers.
            }
        });
    }

    @Override
    public final String toString() {
        return "scheduler " + Log.quote(name);
    }

    private static final class Errand extends Task {
        private final Runnable action;

        Errand(Runnable action) {
            this.action = action;
        }

        @Override
        @Suspendable
        protected void body() {
            action.run();
        }

        @Override
        public String name() {
            return "callback#" + id();
        }
    }
}
