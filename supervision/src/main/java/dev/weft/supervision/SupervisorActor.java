package dev.weft.supervision;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.ExitReason;
import dev.weft.actor.LifecycleMessage;
import dev.weft.actor.internal.Inbox;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Task;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One life of a supervisor of either kind: an ordinary actor whose messages are steps for it to run.
 *
 * <p>A child that ends is left with a restart pending, and the supervisor either starts it or takes it down. If the
 * supervisor itself ends while its own slot is not retired, it leaves its planned children pending, and the same choice
 * falls to its parent. That is how refs and mailboxes outlive the restart of an ancestor.
 *
 * @param <S> the kind of supervisor
 */
abstract sealed class SupervisorActor<S extends SupervisorActor<S>> extends BasicActor<SupervisorActor.Step<S>, Object>
        implements Infrastructure permits OrderedSupervisor, KeyedSupervisor {
    /** It is given the supervisor, because a request may be left in the mailbox for the next life. */
    interface Step<S> {
        @Suspendable
        void runIn(S supervisor) throws InterruptedException;
    }

    private static final int COST_OF_A_CHILD = 16;

    final Node node;

    private final Intensity.@Nullable Budget budget;

    SupervisorActor(Node node) {
        this.node = node;
        budget = node.terms.intensity.isUnlimited() ? null : new Intensity.Budget(node.terms.intensity);
    }

    /** For each child in a walk over all: lets others run now and then, and ends the walk if the caller is killed. */
    static void pace() {
        Task self = Task.current();
        self.pace(COST_OF_A_CHILD);
        self.checkKilled();
    }

    /** In start order. */
    abstract Collection<? extends Child> children();

    /** Stops the children that are running. Those that it leaves are killed. */
    abstract void stopChildren() throws InterruptedException;

    @Override
    protected void init() throws InterruptedException {
        if (!node.isSupervised()) {
            node.slot.retire(); // nobody restarts it
        }
    }

    /** The end of any other actor that has linked itself to a supervisor is none of that supervisor's business. */
    @Override
    protected final @Nullable Step<S> handleLifecycleMessage(LifecycleMessage message) {
        if (message instanceof ExitMessage exit && exit.actor() == node.owner) {
            self().kill();
        }
        return null;
    }

    @Override
    protected final void onStop(ExitReason reason) throws InterruptedException {
        boolean ownAccord = reason instanceof ExitReason.Shutdown && !life().stopping;
        stopAll(ownAccord && !node.terms.restart.follows(reason));
    }

    /** @param done it ends of its own accord, and its parent will not restart it for that */
    final void stopAll(boolean done) throws InterruptedException {
        if (!node.slot.isRunByCaller()) {
            return; // declared dead: the children now belong to its successor, if to anyone
        }
        life().windingDown = true;
        if (done || node.slot.isRetired()) {
            // All before any stop, so that no child waits on a sibling that has crashed and will not come back.
            for (Child child : children()) {
                child.node.retire();
                pace();
            }
        }
        stopChildren();
    }

    final Inbox<Step<S>> inbox() {
        return node.tree.host.inboxOf(this);
    }

    /** Counts a restart of the child. False if that is one too many: the supervisor must then do no more. */
    final boolean mayRestart(Child child) {
        if (budget == null || child.node.terms.retryForever || budget.trySpend(node.tree.nanoTime())) {
            return true;
        }
        giveUp(child);
        return false;
    }

    private Life life() {
        return Objects.requireNonNull(node.latest);
    }

    private void giveUp(Child child) {
        life().gaveUp = true;
        life().windingDown = true;
        node.slot.log(
                Level.ERROR,
                Intensity.class,
                () -> node + " gives up, since it may make " + node.terms.intensity + ". The last to end was "
                        + child.node,
                null);
        node.emit(new SupervisionEvent.GaveUp(node.path, child.node.path));
        if (node.parent == null && node.owner == null && node.terms.closesSystem) {
            node.tree.closeSystemAtEnd();
        }
        node.slot.stopNow();
    }

    /**
     * Sets a timer for the child's restart, unless that is to come at once. After a failed start there is a timer even
     * with no backoff, so that a stop or a request is not kept waiting by a loop of failures.
     *
     * @return false if the caller is to restart the child now
     */
    final boolean tryDelay(Child child, boolean startFailed, Step<S> restart) {
        Duration delay = child.nextDelay();
        child.node.emit(new SupervisionEvent.Restarting(child.node.path, delay));
        if (!child.node.backsOff && !startFailed) {
            return false;
        }
        child.delayed = true;
        Step<S> due = supervisor -> {
            child.delayed = false;
            restart.runIn(supervisor);
        };
        startTimer(child, due, delay);
        return true;
    }

    final void cancelBackoff(Child child) {
        if (child.delayed) {
            child.delayed = false;
            cancelTimer(child);
        }
    }
}
