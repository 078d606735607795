package dev.weft.actor;

import dev.weft.actor.internal.ChildSlot;
import dev.weft.actor.internal.Inspector;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Closes a system, on a thread of its own, so that it is done once and to the end whoever asks: a plain thread, one of
 * the system's actors, or a root supervisor that gives up. Until then that thread is what keeps the JVM alive. In a
 * simulation a fiber takes its place.
 */
final class Closer {
    private final LocalSystem system;
    private final Duration stopTimeout;
    private final Duration treeStopTimeout;
    private final boolean ownsScheduler;
    private final Thread thread;
    private final Deque<ChildSlot<?>> trees = new ArrayDeque<>();
    private final Deque<Runnable> hooks = new ArrayDeque<>();
    private final CompletableFuture<Boolean> begun = new CompletableFuture<>();
    private final Latch finished = new Latch("the closing of a system");
    private volatile @Nullable Task stopper;
    private volatile boolean stoppedTrees;
    private volatile @Nullable Thread shutdownHook;

    Closer(LocalSystem system, ActorSystem.Builder settings) {
        this.system = system;
        stopTimeout = settings.stopTimeout;
        treeStopTimeout = settings.treeStopTimeout;
        ownsScheduler = settings.scheduler == null && !system.engine.isSimulated();
        thread = new Thread(this::run, "weft-" + settings.name + "-system");
        thread.setDaemon(false);
    }

    synchronized void keepJvmAlive() {
        if (thread.getState() == Thread.State.NEW && !system.engine.isSimulated()) {
            thread.start();
        }
    }

    void hookIntoShutdown() {
        Thread hook = new Thread(system::close, "weft-" + system.name() + "-shutdown");
        Runtime.getRuntime().addShutdownHook(hook);
        shutdownHook = hook;
    }

    private void unhook() {
        Thread hook = shutdownHook;
        try {
            if (hook != null) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and ends with this thread.
        }
    }

    synchronized void addTree(ChildSlot<?> root) {
        if (hasBegun()) {
            throw system.closed();
        }
        trees.add(root);
    }

    synchronized void removeTree(ChildSlot<?> root) {
        trees.remove(root);
    }

    private synchronized @Nullable ChildSlot<?> takeLastTree() {
        return trees.pollLast();
    }

    synchronized void addHook(Runnable hook) {
        if (hasBegun()) {
            throw system.closed();
        }
        hooks.add(hook);
    }

    synchronized void removeHook(Runnable hook) {
        hooks.remove(hook);
    }

    private synchronized @Nullable Runnable takeLastHook() {
        return hooks.pollLast();
    }

    synchronized void begin() {
        if (begun.complete(true) && system.engine.isSimulated()) {
            system.engine.execute(Task.Mode.FIBER, this::run);
        }
        keepJvmAlive();
    }

    boolean hasBegun() {
        return begun.isDone();
    }

    boolean hasStoppedTrees() {
        return stoppedTrees;
    }

    boolean hasFinished() {
        return finished.isReady();
    }

    /** Returns at once to a caller that the closing itself waits for. */
    void await() {
        Task caller = Task.current();
        if (Thread.currentThread() == thread
                || caller == stopper
                || system.engine.isServiceThread()
                || (caller instanceof Incarnation<?> actor && actor.ref.system == system)
                || (ownsScheduler && caller.engine() == system.engine)) {
            return;
        }
        boolean interrupted = false;
        while (!finished.isReady() || thread.isAlive()) {
            try {
                finished.await();
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        begun.join();
        try {
            if (system.engine.isSimulated() || !endActorsOnSystemsClock()) {
                stopper = Task.current();
                endActors();
            }
            system.dispatchers().close();
            system.logLimit.closeAll();
            if (ownsScheduler) {
                system.engine.close();
            }
            unhook();
        } finally {
            finished.open();
        }
    }

    /** On a thread, since every carrier may be stuck. False if there is none, or a shared scheduler closes meanwhile. */
    private boolean endActorsOnSystemsClock() {
        CompletableFuture<Boolean> finishedAll = new CompletableFuture<>();
        try {
            system.engine.execute(Task.Mode.THREAD, () -> {
                try {
                    stopper = Task.current();
                    endActors();
                    finishedAll.complete(true);
                } catch (KilledError schedulerClosed) {
                    // The closer's own thread takes over.
                } finally {
                    finishedAll.complete(false);
                }
            });
        } catch (OutOfMemoryError noThread) {
            return false;
        }
        return finishedAll.join();
    }

    private void endActors() {
        stopOrKill(unsupervised(), stopTimeout);
        for (ChildSlot<?> root = takeLastTree(); root != null; root = takeLastTree()) {
            stopOrKill(List.of(LocalRef.of(root.ref()).current()), treeStopTimeout);
        }
        stoppedTrees = true;
        stopOrKill(unsupervised(), stopTimeout); // those that the trees spawned meanwhile
        kill(system.liveActors());
        for (Runnable hook = takeLastHook(); hook != null; hook = takeLastHook()) {
            hook.run();
        }
    }

    private List<Incarnation<?>> unsupervised() {
        return system.liveActors().stream()
                .filter(actor -> actor.ref.slot == null && !actor.isKilled())
                .toList();
    }

    private void stopOrKill(List<Incarnation<?>> actors, Duration timeout) {
        actors.forEach(actor -> Marker.send(actor, Marker.Kind.STOP));
        List<Incarnation<?>> late = awaitEnds(actors, TimeUnit.NANOSECONDS.convert(timeout));
        if (!late.isEmpty()) {
            Log.ACTORS.warn("Closing " + system + " kills " + late.get(0)
                    + (late.size() > 1 ? " and " + (late.size() - 1) + " more" : "") + ", which did not stop within "
                    + timeout.toMillis() + " ms");
            Inspector inspector = system.inspector;
            if (inspector != null) {
                late.forEach(actor -> inspector.onLate(actor.ref));
            }
            kill(late);
        }
    }

    /** The wait has a bound of its own, because a scheduler that was closed early declares nobody dead. */
    private void kill(List<Incarnation<?>> actors) {
        actors.forEach(Incarnation::kill);
        awaitEnds(actors, Math.max(system.killGraceNanos, system.killGraceNanos + TimeUnit.SECONDS.toNanos(5)));
    }

    /** Gives those that have not ended in time. */
    private static List<Incarnation<?>> awaitEnds(List<Incarnation<?>> actors, long nanos) {
        long deadline = Task.current().deadlineIn(nanos);
        for (Incarnation<?> actor : actors) {
            try {
                if (!actor.hasEnded() && !actor.awaitEnd(deadline)) {
                    break;
                }
            } catch (InterruptedException hurry) {
                break;
            }
        }
        return actors.stream().filter(actor -> !actor.hasEnded()).toList();
    }
}
