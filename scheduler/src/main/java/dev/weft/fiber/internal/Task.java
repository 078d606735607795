package dev.weft.fiber.internal;

import dev.weft.fiber.Strand;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.spi.Continuation;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Every strand. A thread strand is a task that is mounted once and never suspends, so it waits as a pinned fiber does.
 *
 * <p>This class starts it, runs its turns and meters them; its waits are the {@link Parker}'s. The registry's links are
 * written under the registry's lock, {@code permit} and {@code place} by anyone, and the rest by the task alone.
 */
public abstract non-sealed class Task extends Parker implements Strand {
    private static final ClassValue<Integer> BODY_TOKENS = Weaving.tokensFor("body", "()V");

    /** How a task is to be run. */
    public enum Mode {
        FIBER,
        /** On a platform thread, because the user asked for one. */
        THREAD,
        /** On the lightest thread that the JDK has, because its code is not woven. */
        UNWOVEN
    }

    private @Nullable Engine engine;
    private @Nullable Extras extras;
    private boolean fiber;
    private boolean yielding;
    volatile boolean permit;

    /** A hint: where it last stood in a {@link LocalQueue}. */
    short place;

    /** What is left of this turn. The watchdog may zero it; if a race loses that write, it soon runs out anyway. */
    int fuel;

    int id;

    @Nullable
    Task previous;

    @Nullable
    Task following;

    protected Task() {}

    /** The task that is running the caller. A thread that Weft did not start gets one on first use. */
    public static Task current() {
        Task mounted = Carrier.mounted();
        return mounted != null ? mounted : ThreadTasks.current();
    }

    /** The task's code. It handles its own failures. */
    @Suspendable
    protected abstract void body();

    /** {@linkplain #setEntry Names} the first woven method of this fiber. If there is none, the task gets a thread. */
    protected boolean tryBecomeFiber() {
        int token = BODY_TOKENS.get(getClass());
        setEntry(token);
        return token != Tokens.NONE;
    }

    /** May refuse the start by throwing. Called under the lock that {@link Engine#tasks()} takes. */
    protected void checkAdmitted() {}

    /** It has to wait where it cannot suspend. For the statistics. */
    protected void onPin() {}

    /** It keeps its carrier for too long. For the statistics, on another thread. */
    protected void onStuck() {}

    /** What {@link Strand#current()} shows to this task's code. */
    public Strand handle() {
        return this;
    }

    /**
     * The first half of starting: from here on, closing the engine will wait for this task.
     *
     * @throws IllegalStateException if the engine is closed; nothing has changed
     */
    protected final void enlist(Engine on) {
        engine = on;
        on.registry.add(this);
    }

    /** The second half of starting. If no thread can be had, the task is delisted and the error is thrown. */
    protected final void start(Mode mode) {
        fiber = mode == Mode.FIBER && tryBecomeFiber();
        if (fiber) {
            engine().submit(this);
            return;
        }
        startOrDelist(() -> engine().startThread(this, mode == Mode.THREAD ? Mode.THREAD : Mode.UNWOVEN));
    }

    /** As {@link #start(Mode)}, on a thread of the user's factory. */
    protected final void start(ThreadFactory factory) {
        startOrDelist(() -> engine().startThread(this, factory));
    }

    private void startOrDelist(Runnable startThread) {
        try {
            startThread.run();
        } catch (RuntimeException | Error noThread) {
            delist();
            throw noThread;
        }
    }

    /** Closing the engine no longer waits for this task. */
    protected final void delist() {
        engine().registry.remove(this);
    }

    /** Makes this the task of a thread that is already running. */
    final void adopt(Engine on) {
        engine = on;
        claim();
        mount(Thread.currentThread());
    }

    /** Runs the task until it suspends or ends, unless another thread took this turn. No carrier means its own thread. */
    final void runTurn(@Nullable Carrier carrier) {
        if (claim() && runClaimed(carrier)) {
            parkSuspended();
        }
    }

    /**
     * The same in a chain of turns, where the claim of this one is the fence for parking the last.
     *
     * @param leaving the fiber that the carrier has yet to park, if any
     * @return whether it has yet to park this one
     */
    final boolean runTurnAfter(@Nullable Task leaving, @Nullable Carrier carrier) {
        boolean claimed = tryClaim();
        if (leaving != null) {
            if (!claimed) {
                VarHandle.fullFence();
            }
            leaving.parkAfterFence();
        }
        return (claimed || claim()) && runClaimed(carrier);
    }

    /** True if it is LEAVING, and the caller owes it the rest of a park. */
    private boolean runClaimed(@Nullable Carrier carrier) {
        mount(Thread.currentThread());
        if (carrier != null) {
            carrier.mounted = this; // until its next turn, or the end of its chain
        }
        boolean suspended;
        do {
            suspended = runBody(carrier);
        } while (suspended && !yielding && carrier != null && carrier.lingersFor(this));
        if (!suspended) {
            end();
        } else if (yielding) {
            requeue();
            engine().submitBehindOthers(this);
        } else {
            beginLeaving();
            return true;
        }
        return false;
    }

    /** True if it has suspended, and false if it has ended. */
    private boolean runBody(@Nullable Carrier carrier) {
        fuel = engine().fuel;
        if (!yielding) {
            forgetNudge();
        }
        if (extras != null) {
            extras.mounted();
        }
        if (carrier != null) {
            arm(carrier);
        }
        try {
            body();
        } catch (Throwable thrown) {
            abandon();
            Log.FIBERS.warn(this + " ended abruptly", thrown);
        }
        if (extras != null) {
            extras.unmounting();
        }
        return isRootSuspended();
    }

    private void end() {
        if (extras != null) {
            extras.cancelAlarm();
            extras = null;
        }
        forgetBlocker();
        dropFrames();
        finish();
        delist(); // whose lock is the fence
        takeFlag();
    }

    /** Begins an operation, and charges for it. True when the task owes a {@link #switchPoint()}. */
    public final boolean spend(int cost) {
        Headroom.forOperation();
        return (fuel -= cost) < 0;
    }

    /** Charges for an operation of the calling task, and takes the switch point if it owes one. */
    public final void pace(int cost) {
        if (spend(cost)) {
            switchPoint();
        }
    }

    /** Charges for an operation of the calling task. True if it owes no switch point, and has nothing to heed. */
    public final boolean spendUndisturbed(int cost) {
        return !spend(cost) && isUndisturbed();
    }

    /** Whether the calling task has nothing to heed. */
    public final boolean isUndisturbed() {
        return !hasAlerts() && !Thread.currentThread().isInterrupted();
    }

    /** Lets others run first, if the engine wishes it and this task can suspend. */
    public final void switchPoint() {
        fuel = engine().fuel;
        if (engine().wantsSwitch(this)) {
            yielding = true;
            boolean suspended = Continuation.suspend();
            yielding = false;
            if (!suspended) {
                engine().beforeEffect(this);
            }
        }
    }

    /** Tells the caller's engine of an operation that others can observe, and that cannot suspend. */
    public static Task beginEffect() {
        Headroom.forOperation();
        return beginStep();
    }

    /** The same in the middle of an operation, which has asked for its stack already. */
    public static Task beginStep() {
        Task self = current();
        self.engine().beforeEffect(self);
        return self;
    }

    /** From now on every wait throws {@link KilledError}. Also interrupts a call that blocks the thread. */
    public void kill() {
        raise(KILLED);
        interrupt();
    }

    @Override
    public final Engine engine() {
        return Objects.requireNonNull(engine);
    }

    /** Tells apart the live tasks of one engine. */
    public final long id() {
        return Integer.toUnsignedLong(id);
    }

    public final Map<Object, @Nullable Object> locals() {
        return extras().locals();
    }

    /** Called before the task starts, or by itself. */
    public final void setMountHook(MountHook hook) {
        extras().hook = hook;
    }

    final Weaving.@Nullable PinCause pinCause() {
        Extras known = extras;
        return known == null ? null : known.pinCause;
    }

    final Extras extras() {
        if (extras == null) {
            extras = new Extras();
        }
        return extras;
    }

    @Override
    public final void unpark() {
        permit = true;
        nudge();
    }

    @Override
    public final void interrupt() {
        if (raiseFlag()) {
            engine().submit(this);
        }
    }

    @Override
    public final boolean isInterrupted() {
        return isFlagRaised();
    }

    @Override
    public final boolean isFiber() {
        return fiber;
    }

    @Override
    public boolean isAlive() {
        return !isDone();
    }

    @Override
    public String toString() {
        return (fiber ? "fiber " : "thread ") + Log.quote(name());
    }
}
