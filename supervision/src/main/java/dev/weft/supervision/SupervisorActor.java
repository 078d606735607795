package dev.weft.supervision;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LifecycleMessage;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One life of a supervisor: an ordinary actor that watches its children and carries out what {@link Restart},
 * {@link Strategy} and {@link Intensity} decide.
 *
 * <p>A child that ends is left with a restart pending, and the supervisor either starts it or takes it down. If the
 * supervisor itself ends while its own slot is not retired, it leaves its children pending, and the same choice falls
 * to its parent. That is how refs and mailboxes outlive the restart of an ancestor.
 */
final class SupervisorActor extends BasicActor<SupervisorActor.Event, Void> {
    sealed interface Event {}

    private record Ended(Child child, ExitReason reason) implements Event {}

    /** A failed restart is tried again by a timer, so that a stop is not kept waiting. The child is its key. */
    private record Retry(Child child) implements Event {}

    private static final class Child {
        final Node<?> node;

        /** Set while the child runs. */
        @Nullable
        Object watch;

        Child(Node<?> node) {
            this.node = node;
        }

        boolean isTemporary() {
            return node.terms.restart() == Restart.TEMPORARY;
        }
    }

    private final Node<?> node;
    private final SupervisorSpec spec;
    private final Intensity.Budget budget;
    private final List<Child> children = new ArrayList<>();
    private boolean gaveUp;

    SupervisorActor(Node<?> node, SupervisorSpec spec) {
        this.node = node;
        this.spec = spec;
        budget = new Intensity.Budget(spec.intensity);
        node.children.forEach(child -> children.add(new Child(child)));
    }

    @Override
    protected void init() throws InterruptedException {
        if (isRoot()) {
            node.slot.retire(); // nobody restarts a root
        }
        boolean started = false;
        try {
            for (Child child : children) {
                Optional<Throwable> failure = start(child);
                if (failure.isPresent()) {
                    throw FailedStart.of(child.node, failure.get());
                }
            }
            started = true;
        } finally {
            if (!started) {
                stopAll();
            }
        }
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            Event event = receive();
            if (gaveUp) {
                continue; // until its own stop arrives
            }
            if (event instanceof Ended ended) {
                onEnded(ended.child(), ended.reason());
            } else if (event instanceof Retry retry) {
                restart(retry.child());
            }
        }
    }

    /** The end of an actor that has linked itself to a supervisor is none of that supervisor's business. */
    @Override
    protected @Nullable Event handleLifecycleMessage(LifecycleMessage message) {
        return null;
    }

    @Override
    protected void onStop(ExitReason reason) throws InterruptedException {
        stopAll();
    }

    private void onEnded(Child child, ExitReason reason) throws InterruptedException {
        child.watch = null;
        if (child.node.terms.restart().follows(reason)) {
            restart(child);
            return;
        }
        child.node.takeDown();
        if (child.isTemporary()) {
            children.remove(child);
        }
    }

    private void restart(Child ended) throws InterruptedException {
        if (!budget.trySpend(system().scheduler().nanoTime())) {
            giveUp(ended);
            return;
        }
        List<Child> affected = spec.strategy.affected(children, ended);
        for (int i = affected.size() - 1; i >= 0; i--) {
            Child child = affected.get(i);
            stop(child);
            if (child.isTemporary()) {
                children.remove(child);
                child.node.takeDown();
            }
        }
        for (Child child : affected) {
            if (!child.isTemporary()) {
                child.node.prepare();
            }
        }
        for (Child child : affected) {
            if (!child.isTemporary() && start(child).isPresent()) {
                startTimer(child, new Retry(child), Duration.ZERO);
                return;
            }
        }
    }

    private void giveUp(Child last) {
        Log.SUPERVISION.log(
                Level.ERROR,
                () -> node + " gives up, since it may make " + spec.intensity + ". The last to end was " + last.node,
                null);
        gaveUp = true;
        if (isRoot() && spec.closesSystem) {
            node.tree.closeSystemAtEnd();
        }
        self().stop();
    }

    private Optional<Throwable> start(Child child) throws InterruptedException {
        child.watch = watch(child.node.ref(), exit -> new Ended(child, exit.reason()));
        Optional<Throwable> failure = child.node.start();
        if (failure.isPresent()) {
            forget(child);
        }
        return failure;
    }

    private void forget(Child child) {
        if (child.watch != null) {
            unwatch(child.node.ref(), child.watch);
            child.watch = null;
        }
    }

    /** Ends a child and all below it, within its deadline. */
    private void stop(Child child) throws InterruptedException {
        Task.current().checkKilled();
        Node<?> stopping = child.node;
        forget(child);
        cancelTimer(child);
        if (!stopping.terms.shutdown().isZero()) {
            stopping.slot.stop();
            if (!stopping.slot.awaitEnd(stopping.terms.shutdown())) {
                Log.SUPERVISION.warn(node + " kills " + stopping + ", which did not stop within "
                        + stopping.terms.shutdown().toMillis() + " ms");
            }
        }
        for (Node<?> left : stopping.subtree()) {
            left.ref().kill();
            left.slot.awaitEnd(Terms.UNLIMITED); // the system's grace time bounds this
        }
    }

    private void stopAll() throws InterruptedException {
        if (!node.slot.isRunByCaller()) {
            return; // declared dead: the children now belong to its successor, if to anyone
        }
        try {
            if (node.slot.isRetired()) {
                // All at once, so that no child waits on a sibling that has crashed and will not come back.
                children.forEach(child -> child.node.slot.retire());
            }
            for (int i = children.size() - 1; i >= 0; i--) {
                stop(children.get(i));
            }
        } finally {
            for (Node<?> child : node.children) {
                child.subtree().forEach(left -> left.ref().kill());
            }
        }
    }

    private boolean isRoot() {
        return node == node.tree.root;
    }
}
