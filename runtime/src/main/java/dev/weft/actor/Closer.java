package dev.weft.actor;

import dev.weft.actor.internal.ChildSlot;
import dev.weft.actor.internal.Inspector;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Closes a system on a strand of its own, so that it is done once and to the end whoever asks: a plain thread, one of
 * the system's actors, or a root supervisor that gives up. In a simulation that strand is a fiber. Any other system
 * has a {@link ThreadCloser}.
 */
sealed class Closer permits ThreadCloser {
    final LocalSystem system;
    final Latch finished = new Latch("the closing of a system");

    private final Duration stopTimeout;
    private final Duration treeStopTimeout;

    // Written under this object's lock.
    private final Set<ChildSlot<?>> trees = new LinkedHashSet<>();
    private final Deque<Runnable> hooks = new ArrayDeque<>();
    private volatile boolean begun;

    private volatile @Nullable Task stopper;
    private volatile boolean stoppedTrees;

    Closer(LocalSystem system, ActorSystem.Builder settings) {
        this.system = system;
        stopTimeout = settings.stopTimeout;
        treeStopTimeout = settings.treeStopTimeout;
    }

    static Closer of(LocalSystem system, ActorSystem.Builder settings) {
        return system.engine.isSimulated() ? new Closer(system, settings) : new ThreadCloser(system, settings);
    }

    /** Keeps the JVM from exiting until the system is closed, if it is a real one. */
    void holdJvm() {}

    synchronized void addTree(ChildSlot<?> root) {
        if (hasBegun()) {
            throw system.closed();
        }
        trees.add(root);
    }

    synchronized void removeTree(ChildSlot<?> root) {
        trees.remove(root);
    }

    /** None is added once the closing has begun. */
    private synchronized List<ChildSlot<?>> treesLatestFirst() {
        List<ChildSlot<?>> roots = new ArrayList<>(trees);
        Collections.reverse(roots);
        return roots;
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

    /** Does not wait, and may be called again. */
    void begin() {
        if (refuseNewcomers()) {
            system.engine.execute(Task.Mode.FIBER, () -> {
                try {
                    endActors();
                    endServices();
                } finally {
                    finished.open();
                }
            });
        }
    }

    /** True for the first caller. */
    final synchronized boolean refuseNewcomers() {
        boolean first = !begun;
        begun = true;
        return first;
    }

    boolean hasBegun() {
        return begun;
    }

    boolean hasStoppedTrees() {
        return stoppedTrees;
    }

    boolean hasFinished() {
        return finished.isReady();
    }

    /** Returns at once to a caller that the closing itself waits for. */
    final void await() {
        if (!waitsFor(Task.current())) {
            Waits.uninterruptibly(this::awaitFinish);
        }
    }

    boolean waitsFor(Task caller) {
        return caller == stopper
                || system.engine.isServiceThread()
                || (caller instanceof Incarnation<?> actor && actor.ref.system == system);
    }

    boolean awaitFinish() throws InterruptedException {
        return finished.isReady() || finished.await(Task.NEVER);
    }

    final void endServices() {
        system.dispatchers().close();
        system.logLimit.closeAll();
    }

    final void endActors() {
        stopper = Task.current();
        stopOrKill(unsupervised(), stopTimeout);
        for (ChildSlot<?> root : treesLatestFirst()) {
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
        actors.forEach(Marker::sendStop);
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
