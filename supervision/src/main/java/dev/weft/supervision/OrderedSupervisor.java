package dev.weft.supervision;

import dev.weft.actor.internal.Inbox;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.spi.Continuation;
import dev.weft.supervision.ChildInfo.State;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * The actor behind a {@link SupervisorSpec}. Like OTP's, it starts and stops one child at a time and waits for each, and
 * it carries out what {@link Restart}, {@link Strategy} and {@link Intensity} decide.
 */
final class OrderedSupervisor extends SupervisorActor<OrderedSupervisor> {
    private static final class Member extends Child implements Life.Keeper {
        final Inbox<Step<OrderedSupervisor>> inbox;

        Member(Node node, Inbox<Step<OrderedSupervisor>> inbox) {
            super(node);
            this.inbox = inbox;
        }

        @Override
        public void onEnded(Life ended) {
            // No note of an end that it waits for: those would pile up while its own init() keeps failing.
            if (!ended.stopping && ended.startFailure().isEmpty()) {
                inbox.post(supervisor -> supervisor.onEnded(this, ended));
            }
        }
    }

    private final Strategy strategy;
    private final AutoShutdown autoShutdown;
    private final Roster<Member> children = new Roster<>();

    /** Those of them that are restarting get their starts before any message is taken. */
    private List<Member> due = List.of();

    private int nextDue;

    OrderedSupervisor(Node node, SupervisorSpec spec) {
        super(node);
        strategy = spec.strategy;
        autoShutdown = spec.autoShutdown;
    }

    @Override
    protected void init() throws InterruptedException {
        super.init();
        for (Node child : node.planned) {
            children.add(new Member(child, inbox()));
            pace();
        }
        boolean started = false;
        try {
            for (Member child : List.copyOf(children())) {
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

    /** A restart's starts are made from here, so that no other frame is saved while it waits for an {@code init()}. */
    @Override
    protected Object doRun() throws InterruptedException {
        while (true) {
            receive().runIn(this);
            while (tryBeginNextDue()) {
                while (starting().prepareToAwaitStart()) {
                    if (!Continuation.suspend()) {
                        Task.current().block(Task.NEVER);
                    }
                }
                if (!starting().hasStarted()) {
                    finishDueStart();
                }
            }
        }
    }

    // Starting and stopping

    private Life newLife(Member child) {
        Life life = new Life(child.node, child);
        life.awaitedBy = node.latest;
        child.life = life;
        return life;
    }

    private Optional<Throwable> awaitStart(Member child, Life life) throws InterruptedException {
        Optional<Throwable> failure = life.awaitStart();
        if (failure.isPresent()) {
            child.life = null;
        }
        return failure;
    }

    /** A start that somebody has asked for, and that fails for good unless the child retries for ever. */
    private Optional<Throwable> startOrKeepTrying(Member child) throws InterruptedException {
        Life life = newLife(child);
        life.begin();
        Optional<Throwable> failure = awaitStart(child, life);
        if (failure.isPresent() && child.node.terms.retryForever) {
            restart(child, true);
            return Optional.empty();
        }
        return failure;
    }

    private void stop(Member child) throws InterruptedException {
        if (child.life != null) {
            Stopping.together(List.of(child));
            child.reap();
        }
    }

    @Override
    Collection<Member> children() {
        return children.inStartOrder();
    }

    @Override
    void stopChildren() throws InterruptedException {
        List<Member> started = List.copyOf(children());
        for (int i = started.size() - 1; i >= 0; i--) {
            stop(started.get(i));
        }
    }

    /** For a child that is not running, and is not to be restarted. */
    private void takeDown(Member child) {
        cancelBackoff(child);
        children.setWanted(child, false);
        if (child.isTemporary()) {
            forget(child);
        }
        child.node.takeDown();
    }

    private void forget(Member child) {
        children.remove(child);
        child.node.leave();
    }

    // Restarting

    private void onEnded(Member child, Life life) throws InterruptedException {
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
        return autoShutdown == AutoShutdown.ANY_SIGNIFICANT || !children.hasSignificantLeft();
    }

    private void restart(Member ended, boolean startFailed) throws InterruptedException {
        if (!mayRestart(ended)) {
            return;
        }
        List<Member> affected = strategy.affected(children(), ended);
        for (int i = affected.size() - 1; i >= 0; i--) {
            Member child = affected.get(i);
            if (child.life != null) {
                stop(child);
                if (child.isTemporary()) {
                    takeDown(child);
                    continue;
                }
            }
            children.setWanted(child, true);
        }
        for (Member child : affected) {
            if (child.wanted) {
                child.node.prepare();
            }
        }
        if (!tryDelay(ended, startFailed, supervisor -> supervisor.release(ended))) {
            release(ended);
        }
    }

    /** Makes the starts due that may have been waiting for this child. */
    private void release(Member cause) {
        List<Member> startable = strategy.startable(children(), cause, each -> each.delayed);
        if (due.size() != 1 || startable.size() != 1 || due.get(0) != startable.get(0)) {
            due = startable; // a store that changes nothing would still pay the collector's barrier
        }
        nextDue = 0;
    }

    private boolean tryBeginNextDue() {
        while (nextDue < due.size()) {
            Member child = due.get(nextDue++);
            if (child.state() == State.RESTARTING) {
                newLife(child).begin();
                return true;
            }
        }
        return false;
    }

    /** The life of the latest due child to be started. */
    private Life starting() {
        return Objects.requireNonNull(due.get(nextDue - 1).life);
    }

    private void finishDueStart() throws InterruptedException {
        Member child = due.get(nextDue - 1);
        if (awaitStart(child, starting()).isEmpty()) {
            return;
        }
        if (child.isTemporary()) {
            takeDown(child);
        } else {
            nextDue = due.size();
            restart(child, true);
        }
    }

    // Requests

    Node add(Spec<?> spec) throws InterruptedException {
        Optional<Member> holder = children.named(spec.name());
        if (holder.isPresent()) {
            throw refusal("add another", holder.get());
        }
        Member child = new Member(node.add(spec.name(), spec), inbox());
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
        Member child = existing(name);
        boolean heldOthersBack = child.delayed;
        child.node.retire();
        stop(child);
        takeDown(child);
        if (heldOthersBack) {
            release(child);
            while (tryBeginNextDue()) {
                finishDueStart();
            }
        }
    }

    void restart(String name) throws InterruptedException {
        Member child = stopped("restart", name);
        children.setWanted(child, true);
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
        return children().stream()
                .map(child ->
                        new ChildInfo(child.node.terms.name, child.node.ref(), child.state(), child.node.restarts()))
                .toList();
    }

    private Member existing(String name) {
        return children.named(name)
                .orElseThrow(() -> new ChildException(
                        node + " has no child named " + Log.quote(name), ChildException.Reason.NOT_FOUND));
    }

    private Member stopped(String action, String name) {
        Member child = existing(name);
        if (child.state() != State.STOPPED) {
            throw refusal(action, child);
        }
        return child;
    }

    private static ChildException refusal(String action, Member child) {
        String state = child.state().name();
        return new ChildException(
                "cannot " + action + " " + child.node + ", which is " + state.toLowerCase(Locale.ROOT),
                ChildException.Reason.valueOf(state));
    }
}
