package dev.weft.fiber.internal;

import dev.weft.fiber.SchedulerConfig;
import java.lang.System.Logger.Level;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The production scheduler. A runnable fiber stands in one of four places: the run-next slot of the carrier that woke
 * it, its {@link LocalQueue}, its last-in-first-out deque, from which idle carriers steal, or the first-in-first-out
 * {@link SharedQueue}. {@link Carrier} bounds how long the first three may be preferred, and the {@link Watchdog} covers
 * for carriers that stop taking turns.
 */
public final class ForkJoinEngine extends Engine {
    private static final int FUEL = 8192;

    /** How long closing waits for a strand or a thread that shows no sign of ending. */
    private static final long CLOSE_NANOS = TimeUnit.SECONDS.toNanos(2);

    final SchedulerConfig config;
    final Threads threads;
    final CarrierPool pool;
    final SharedQueue shared;
    final Watchdog watchdog;
    final Pins pins;

    private final long origin = System.nanoTime();
    private final ScheduledThreadPoolExecutor timers;
    private final ExecutorService blockingPool;
    private final AtomicBoolean toldToWeave = new AtomicBoolean();

    public ForkJoinEngine(String name, SchedulerConfig config) {
        super(name, FUEL);
        this.config = config;
        threads = new Threads(name);
        pins = new Pins(config);
        timers = new ScheduledThreadPoolExecutor(
                1, threads.services("timer", false), new ThreadPoolExecutor.DiscardPolicy());
        timers.setRemoveOnCancelPolicy(true);
        blockingPool = BlockingPool.create(config.maxBlocking(), threads.services("blocking", true));
        pool = new CarrierPool(this, Carrier.Role.CARRIER, config.carriers());
        shared = new SharedQueue(pool);
        watchdog = new Watchdog(this);
    }

    @Override
    protected void submit(Task fiber) {
        if (Thread.currentThread() instanceof Carrier carrier && carrier.engine == this && carrier.isBusy()) {
            carrier.runNext(fiber);
        } else if (fiber.ensureQueued()) {
            shared.add(fiber);
        }
    }

    @Override
    protected void submitBehindOthers(Task fiber) {
        Carrier.current().queueYielded(fiber);
    }

    @Override
    public void standAsideFor(Task awaited) {
        Carrier.current().runNextIfKept(awaited);
    }

    @Override
    protected boolean wantsSwitch(Task task) {
        return task.isFiber() && ((Carrier) Thread.currentThread()).acceptYield();
    }

    @Override
    protected void startThread(Task task, Task.Mode mode) {
        boolean unwoven = mode == Task.Mode.UNWOVEN;
        if (unwoven && !toldToWeave.getAndSet(true)) {
            Log.FIBERS.log(
                    Level.INFO,
                    () -> task + " is not woven, so it and others like it get a thread each in place of a fiber. To"
                            + " turn weaving on, add weft-maven-plugin to the build, or start Java with"
                            + " -javaagent:weft-weaver-0.1.0-agent.jar",
                    null);
        }
        AtomicReference<@Nullable Task> once = new AtomicReference<>(task); // an ended thread may keep its Runnable
        Runnable body = () -> ThreadTasks.run(Objects.requireNonNull(once.getAndSet(null)));
        (unwoven ? threads.lightest(task.name(), body) : threads.platform(task.name(), body)).start();
    }

    @Override
    protected void startThread(Task task, ThreadFactory factory) {
        Thread thread = factory.newThread(() -> ThreadTasks.run(task));
        if (thread == null) {
            throw new IllegalStateException("The thread factory refused to make " + task);
        }
        thread.start();
    }

    /** A user's platform thread mostly waits for a reply, which may come sooner than it could fall asleep. */
    @Override
    boolean trySpin(Task task) {
        Thread thread = Thread.currentThread();
        return task instanceof ThreadTasks.ForeignThread
                && !(thread instanceof Carrier)
                && !Threads.isVirtual(thread)
                && Spin.briefly(task::hasCauseToGoOn);
    }

    @Override
    protected void block(Task task, long deadline) {
        if (task.isFiber()) {
            pins.block(task, () -> Carrier.current().pin(task, () -> parkUntilWoken(task, deadline)));
        } else if (Thread.currentThread() instanceof Carrier) {
            Pins.blockManaged(task, () -> parkThread(task, deadline)); // a piece of a fiber's parallel stream
        } else {
            parkThread(task, deadline);
        }
    }

    /** An earlier wake-up may have left a permit on the carrier, and a wait that began again would count as a new pin. */
    private void parkUntilWoken(Task task, long deadline) {
        do {
            parkThread(task, deadline);
        } while (task.isBlocked() && !Thread.currentThread().isInterrupted() && !task.hasPassed(deadline));
    }

    void parkThread(Task task, long deadline) {
        if (!task.isBlocked()) {
            return; // woken already, and other code on this thread may have used up the permit
        }
        if (deadline == Task.NEVER) {
            LockSupport.park(task);
        } else {
            LockSupport.parkNanos(task, deadline - nanoTime());
        }
    }

    @Override
    protected void unblock(Task task) {
        LockSupport.unpark(task.thread());
    }

    @Override
    public Timer startTimer(long deadline, Runnable callback) {
        Runnable guarded = () -> {
            try {
                callback.run();
            } catch (RuntimeException | Error thrown) {
                Log.FIBERS.warn("A timer of " + this + " failed", thrown);
            }
        };
        Future<?> future = timers.schedule(guarded, deadline - nanoTime(), TimeUnit.NANOSECONDS);
        return () -> future.cancel(false);
    }

    @Override
    public Executor blockingPool() {
        return blockingPool;
    }

    @Override
    public long nanoTime() {
        return System.nanoTime() - origin;
    }

    @Override
    public long pinCount() {
        return pins.count();
    }

    @Override
    public boolean isServiceThread() {
        return Thread.currentThread() instanceof Threads.Service service && service.maker == threads;
    }

    @Override
    public boolean hasBacklog() {
        return !shared.isEmpty();
    }

    @Override
    public @Nullable Tick tick() {
        return watchdog.tick;
    }

    @Override
    public RandomGenerator random() {
        return ThreadLocalRandom.current();
    }

    /**
     * Strands go first, since they need the threads to unwind. An interrupt is kept for later: if it cut the waiting
     * short, fibers would be dropped in mid-life and their joiners would wait for ever.
     */
    @Override
    public void close() {
        if (this == DefaultEngine.INSTANCE) {
            throw new IllegalStateException("the default scheduler is shared by the whole JVM, and cannot be closed");
        }
        endTasksOf(this);
        watchdog.stop();
        timers.shutdownNow();
        blockingPool.shutdownNow();
        pool.shutdownNow();
        uninterruptibly(() -> {
            for (Thread left : threads.joinOthers(CLOSE_NANOS)) {
                Log.FIBERS.warn(this + " is closed, but its thread " + Log.quote(left.getName())
                        + " ignores interrupts and is still running");
            }
        });
    }

    static void endTasksOf(Engine engine) {
        if (Task.current().engine() == engine) {
            throw new IllegalStateException(engine + " cannot be closed by its own " + Task.current());
        }
        engine.registry.refuseNewTasks();
        engine.tasks().forEach(Task::kill);
        uninterruptibly(() -> engine.registry.awaitEmpty(CLOSE_NANOS));
    }

    /** It blocks its thread. With {@link Waits.Bounded} the weaver would take closing for something that suspends. */
    private interface BoundedWait {
        void run() throws InterruptedException;
    }

    private static void uninterruptibly(BoundedWait wait) {
        boolean interrupted = false;
        while (true) {
            try {
                wait.run();
                break;
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
