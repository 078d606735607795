package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/**
 * A thread that runs fibers.
 *
 * <p>The fiber that the running one woke last waits in {@code next} and runs here as soon as the waker suspends, with
 * a warm cache and without waking another thread. The slot is written without fences. The watchdog may empty it, and
 * if both take the same fiber, the fiber's state word gives the turn to one of them.
 *
 * <p>A fiber that loses the slot goes to the deque, for another carrier to steal. But while the {@link Pace} is brisk it
 * stays in the {@link LocalQueue}, and so does a fiber that serves many others, which then finds a batch of work in place
 * of one message. Now and then it gives half of that queue away, so work that is independent is still {@link Spreading}.
 *
 * <p>A chain of such hand-offs, or a deque that never empties, would starve the rest. So after a budget of hand-offs,
 * and whenever the watchdog says that a time slice is over, the slot and the deque go behind the shared queue's fibers.
 */
public final class Carrier extends ForkJoinWorkerThread {
    private static final int HAND_OFFS = 384;

    /** The local queue may never run dry, so beside it the shared queue moves only at the end of a budget. */
    private static final int HAND_OFFS_BESIDE_SHARED = 32;

    /** A turn that spends more fuel than this, which is four sends, has served many. */
    private static final int FUEL_FOR_FEW = 32;

    enum Role {
        CARRIER,
        SPARE,
        /** Serves an {@link AgentEngine}, which keeps its own order and its own watch. */
        DISPATCHER
    }

    private static final VarHandle NEXT = Handles.field(MethodHandles.lookup(), "next", Task.class);
    private static final VarHandle BUSY = Handles.field(MethodHandles.lookup(), "busy", boolean.class);
    private static final VarHandle TURNS = Handles.field(MethodHandles.lookup(), "turns", int.class);

    final ForkJoinEngine engine;

    /** A spare stands in for a stuck carrier. It works from the shared queue and has no deque. */
    final boolean spare;

    final LocalQueue local = new LocalQueue();
    final Pace pace = new Pace();
    final Linger linger = new Linger();
    private final Spreading spreading;

    /** Belongs to the {@linkplain dev.weft.fiber.spi.Continuation protocol}, and holds one of the {@link Tokens}. */
    public int token;

    @Nullable
    Task mounted;

    /** Where the mounted fiber began to hold locks, if it holds any. Until it holds none it stays on this thread. */
    String lockedAt = "";

    /** Set by the watchdog when a time slice is over. */
    volatile boolean overdue;

    /** Set by the watchdog when a spare is no longer needed. */
    volatile boolean dismissed;

    private @Nullable Task next;
    private int turns;
    private int budget = HAND_OFFS;

    /** Running fibers, and not pinned. Its volatile write pairs with the watchdog's going to sleep. */
    private volatile boolean busy;

    private final boolean watched;

    Carrier(ForkJoinPool pool, ForkJoinEngine engine, Role role) {
        super(pool);
        this.engine = engine;
        spreading = new Spreading(
                Math.min(pool.getParallelism(), Runtime.getRuntime().availableProcessors()));
        spare = role == Role.SPARE;
        watched = role != Role.DISPATCHER;
    }

    /** The fiber that runs on the calling thread, if any. */
    public static @Nullable Task mounted() {
        Thread thread = Thread.currentThread();
        return thread.getClass() == Carrier.class ? ((Carrier) thread).mounted : null;
    }

    /** For a caller that is known to run on a fiber. */
    public static Carrier current() {
        return (Carrier) Thread.currentThread();
    }

    @Override
    protected void onStart() {
        if (watched) {
            engine.watchdog.watch(this);
        }
    }

    @Override
    protected void onTermination(@Nullable Throwable thrown) {
        engine.watchdog.forget(this);
    }

    /** Runs a fiber, and then whatever is handed off from it. */
    void runFrom(Task first, boolean summoned) {
        if (mounted != null) {
            engine.shared.add(first); // a fiber's ForkJoin join is helping out, and fibers must not nest
            return;
        }
        Thread.interrupted(); // a piece of a parallel stream may have left its flag on this thread
        linger.onBusy(summoned, turns);
        pace.reviewAfterPause(turns, engine.tick());
        becomeBusy();
        try {
            Task fiber = overdue ? first : handOff(first);
            while ((fiber = fiber == null ? linger.await(engine.shared, () -> false) : takeTurns(fiber)) != null) {
                fiber = handOff(fiber);
            }
        } finally {
            if (!hasNothingNext()) {
                shareWaiting(); // the scheduler's own code has run out of memory
            }
            BUSY.setRelease(this, false);
        }
        if (!spare) {
            linger.awaitTheft(engine.pool, turns);
        }
    }

    /** Runs a chain of fibers until it ends or its budget does, and gives the one that would have been next. */
    private @Nullable Task handOff(Task first) {
        int left = budget;
        budget = HAND_OFFS;
        Task fiber = first;
        Task leaving = null;
        try {
            do {
                TURNS.setOpaque(this, turns + 1);
                leaving = fiber.runTurnAfter(leaving, this) ? fiber : null;
                fiber = takeNext();
            } while (fiber != null && --left != 0 && !overdue);
        } finally {
            mounted = null;
        }
        if (leaving != null) {
            leaving.parkSuspended(); // which may find it due again
        }
        return fiber != null ? fiber : takeNext();
    }

    private @Nullable Task takeNext() {
        Task fiber = next;
        if (fiber == null) {
            return local.poll();
        }
        next = null;
        return fiber;
    }

    private @Nullable Task takeTurns(Task preferred) {
        SharedQueue shared = engine.shared;
        if (overdue) {
            overdue = false;
            endTimeSlice();
        }
        if (!spare) {
            engine.pool.shareOwn(shared);
        } else if (dismissed) {
            shared.add(preferred);
            return null;
        }
        local.shareAllBut(LocalQueue.CAPACITY - 1, shared); // or a full one might never move
        Task oldest = shared.poll();
        budget = oldest == null || local.isEmpty() ? HAND_OFFS : HAND_OFFS_BESIDE_SHARED;
        Task other = oldest != null ? oldest : local.poll();
        if (other == null) {
            return preferred;
        } else if (local.isEmpty() || !local.tryAdd(preferred)) {
            shared.add(preferred);
        }
        return other;
    }

    private void endTimeSlice() {
        if (pace.isBrisk()) {
            pace.review(turns);
        }
        if (!pace.isBrisk()) {
            local.shareAllBut(0, engine.shared);
        } else if (!local.isEmpty() && spreading.isDue(engine.pool.getActiveThreadCount())) {
            local.shareAllBut(local.size() / 2, engine.shared);
        }
    }

    /** Precedes the park of a fiber that has suspended. True if it is to stay mounted, and take the next turn too. */
    boolean lingersFor(Task last) {
        if (!hasNothingNext() || !linger.expectsMore()) {
            return false;
        }
        next = linger.await(engine.shared, last::hasCauseToGoOn);
        if (next != null || overdue || !engine.shared.isEmpty() || !last.hasCauseToGoOn()) {
            return false;
        }
        TURNS.setOpaque(this, turns + 1);
        return true;
    }

    private boolean hasNothingNext() {
        return next == null && local.isEmpty();
    }

    void runNext(Task fiber) {
        Task displaced = next;
        if (!hasNothingNext() && displaced != fiber && hasServedMany(fiber) && pace.isBrisk()) {
            queue(fiber);
            return;
        }
        NEXT.setRelease(this, fiber);
        if (displaced != null && displaced != fiber) {
            queue(displaced);
        }
    }

    /** Moves a fiber up to the slot, if that is free and the fiber is in the local queue. */
    void runNextIfKept(Task fiber) {
        if (next == null && local.tryRemove(fiber)) {
            NEXT.setRelease(this, fiber);
        }
    }

    /** Behind those that it has woken, if they are kept here. A producer then cannot run far ahead of its consumers. */
    void queueYielded(Task fiber) {
        if (local.isEmpty() || !pace.isBrisk() || !local.tryAdd(fiber)) {
            engine.shared.add(fiber);
        }
    }

    private boolean hasServedMany(Task fiber) {
        return fiber.isParked() && engine.fuel - fiber.fuel > FUEL_FOR_FEW;
    }

    private void queue(Task fiber) {
        boolean woken = fiber.isParked(); // a new one goes to the deque, so that a tree of them is built depth first
        if (!fiber.ensureQueued()) {
            return;
        }
        if (spare) {
            engine.shared.add(fiber);
            return;
        }
        pace.reviewIfDue(turns);
        if (!(woken && pace.isBrisk() && local.tryAdd(fiber))) {
            engine.pool.offer(new Turn(fiber));
        }
    }

    /** Moves the run-next fiber and the local queue to the shared queue. Any thread may call this. */
    void shareWaiting() {
        Task fiber = (Task) NEXT.getAcquire(this);
        if (fiber != null && NEXT.compareAndSet(this, fiber, null) && fiber.ensureQueued()) {
            engine.shared.add(fiber);
        }
        local.shareAll(engine.shared);
    }

    /** The mounted fiber offers to yield. If nothing else waits it keeps the carrier, and that counts as a new turn. */
    boolean acceptYield() {
        if (!hasNothingNext() || dismissed || !engine.shared.isEmpty() || ForkJoinTask.getQueuedTaskCount() > 0) {
            return true;
        }
        TURNS.setOpaque(this, turns + 1);
        return false;
    }

    /** Gives up all work but the mounted fiber, and is replaced while that blocks this thread. */
    void pin(Task fiber, Runnable parkThread) {
        try {
            beginPin();
            if (spare && Spares.canDoWithoutOne(getPool())) {
                parkThread.run();
            } else {
                Pins.blockManaged(fiber, parkThread);
            }
        } finally {
            becomeBusy();
        }
    }

    private void beginPin() {
        if (!hasNothingNext()) {
            shareWaiting();
        }
        if (!spare) {
            engine.pool.shareOwn(engine.shared);
        }
        busy = false;
    }

    private void becomeBusy() {
        TURNS.setOpaque(this, turns + 1);
        busy = true;
        engine.watchdog.rouse();
    }

    boolean isBusy() {
        return busy;
    }

    /** Changes whenever this carrier makes progress. */
    int turns() {
        return (int) TURNS.getOpaque(this);
    }

    /** A fiber in a carrier's deque. */
    static final class Turn extends Job {
        final Task fiber;

        Turn(Task fiber) {
            this.fiber = fiber;
        }

        @Override
        void run(Carrier carrier) {
            carrier.runFrom(fiber, false);
        }
    }
}
