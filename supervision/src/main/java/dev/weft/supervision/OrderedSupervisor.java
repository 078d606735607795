package dev.weft.supervision;

import dev.weft.actor.internal.Inbox;
import dev.weft.fiber.internal.Log;
import dev.weft.supervision.ChildInfo.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The actor behind a {@link SupervisorSpec}. Like OTP's, it starts and stops one child at a time and waits for each, and
 * it carries out what {@link Restart}, {@link Strategy} and {@link Intensity} decide.
 */
final class OrderedSupervisor extends SupervisorActor<OrderedSupervisor> {
    private final Strategy strategy;
    private final AutoShutdown autoShutdown;
    private final List<Child> children = new ArrayList<>();

    OrderedSupervisor(Node node, SupervisorSpec spec) {
        super(node);
        strategy = spec.strategy;
        autoShutdown = spec.autoShutdown;
        node.planned.forEach(child -> children.add(new Child(child)));
    }

    @Override
    protected void init() throws InterruptedException {
        super.init();
        boolean started = false;
        try {
            for (Child child : List.copyOf(children)) {
                Optional<Throwable> failure = startOrKeepTrying(child);
                if (failure.isPresent()) {
                    throw FailedStart.of(child.node, failure.get());
                }
                if (child.delayed && strategy != Strategy.ONE_FOR_ONE) {
                    break; // the rest start after it
                }
            }
            started = true;
        } finally {
            if (!started) {
                stopAll(false);
            }
        }
    }

    // Starting and stopping

    private Optional<Throwable> start(Child child) throws InterruptedException {
        Inbox<Step<OrderedSupervisor>> inbox = inbox();
        Life life = new Life(child.node, new Life.Keeper() {
            @Override
            public void onEnded(Life ended) {
                // No note of an end that it waits for: those would pile up while its own init() keeps failing.
                if (!ended.stopping && ended.startFailure().isEmpty()) {
                    inbox.post(supervisor -> supervisor.onEnded(child, ended));
                }
            }
        });
        life.awaitedBy = node.latest;
        child.life = life;
        life.begin();
        Optional<Throwable> failure = life.awaitStart();
        if (failure.isPresent()) {
            child.life = null;
        }
        return failure;
    }

    /** A start that somebody has asked for, and that fails for good unless the child retries for ever. */
    private Optional<Throwable> startOrKeepTrying(Child child) throws InterruptedException {
        Optional<Throwable> failure = start(child);
        if (failure.isPresent() && child.node.terms.retryForever) {
            restart(child, true);
            return Optional.empty();
        }
        return failure;
    }

    private void stop(Child child) throws InterruptedException {
        if (child.life != null) {
            Stopping.together(List.of(child.life));
            child.reap();
        }
    }

    @Override
    void stopChildren() throws InterruptedException {
        for (int i = children.size() - 1; i >= 0; i--) {
            stop(children.get(i));
        }
    }

    /** For a child that is not running, and is not to be restarted. */
    private void takeDown(Child child) {
        cancelBackoff(child);
        child.wanted = false;
        if (child.isTemporary()) {
            forget(child);
        }
        child.node.takeDown();
    }

    private void forget(Child child) {
        children.remove(child);
        child.node.leave();
    }

    // Restarting

    private void onEnded(Child child, Life life) throws InterruptedException {
        if (child.life != life) {
            return;
        }
        child.reap();
        if (life.callsForRestart()) {
            restart(child, false);
            return;
        }
        takeDown(child);
        if (child.node.terms.significant && isWorkDone()) {
            node.slot.stopNow();
        }
    }

    private boolean isWorkDone() {
        return autoShutdown == AutoShutdown.ANY_SIGNIFICANT
                || children.stream().noneMatch(child -> child.node.terms.significant && child.state() != State.STOPPED);
    }

    private void restart(Child ended, boolean startFailed) throws InterruptedException {
        if (!mayRestart(ended)) {
            return;
        }
        List<Child> affected = strategy.affected(children, ended);
        for (int i = affected.size() - 1; i >= 0; i--) {
            Child child = affected.get(i);
            boolean dropped = child.isTemporary() && child.life != null;
            stop(child);
            if (dropped) {
                takeDown(child);
            } else {
                child.wanted = true;
            }
        }
        for (Child child : affected) {
            if (child.wanted) {
                child.node.prepare();
            }
        }
        afterBackoff(ended, startFailed, supervisor -> supervisor.startWaiting(ended));
    }

    /** Starts the children that may have been waiting for this one. */
    private void startWaiting(Child cause) throws InterruptedException {
        for (Child child : strategy.startable(children, cause, each -> each.delayed)) {
            if (child.state() != State.RESTARTING || start(child).isEmpty()) {
                continue;
            }
            if (!child.isTemporary()) {
                restart(child, true);
                return;
            }
            takeDown(child);
        }
    }

    // Requests

    Node add(Spec<?> spec) throws InterruptedException {
        Optional<Child> holder = named(spec.name());
        if (holder.isPresent()) {
            throw refusal("add another", holder.get());
        }
        Child child = new Child(node.add(spec.name(), spec));
        children.add(child);
        Optional<Throwable> failure = startOrKeepTrying(child);
        if (failure.isPresent()) {
            forget(child);
            child.node.takeDown();
            throw StartException.of(child.node, failure.get());
        }
        return child.node;
    }

    void terminate(String name) throws InterruptedException {
        Child child = existing(name);
        boolean heldOthersBack = child.delayed;
        child.node.retire();
        stop(child);
        takeDown(child);
        if (heldOthersBack) {
            startWaiting(child);
        }
    }

    void restart(String name) throws InterruptedException {
        Child child = stopped("restart", name);
        child.wanted = true;
        child.node.prepare();
        Optional<Throwable> failure = startOrKeepTrying(child);
        if (failure.isPresent()) {
            takeDown(child);
            throw StartException.of(child.node, failure.get());
        }
    }

    void delete(String name) {
        forget(stopped("delete", name));
    }

    List<ChildInfo> list() {
        return children.stream()
                .map(child ->
                        new ChildInfo(child.node.terms.name, child.node.ref(), child.state(), child.node.restarts()))
                .toList();
    }

    private Optional<Child> named(String name) {
        return children.stream()
                .filter(child -> child.node.terms.name.equals(name))
                .findAny();
    }

    private Child existing(String name) {
        return named(name)
                .orElseThrow(() -> new ChildException(
                        node + " has no child named " + Log.quote(name), ChildException.Reason.NOT_FOUND));
    }

    private Child stopped(String action, String name) {
        Child child = existing(name);
        if (child.state() != State.STOPPED) {
            throw refusal(action, child);
        }
        return child;
    }

    private static ChildException refusal(String action, Child child) {
        String state = child.state().name();
        return new ChildException(
                "cannot " + action + " " + child.node + ", which is " + state.toLowerCase(Locale.ROOT),
                ChildException.Reason.valueOf(state));
    }
}
