package dev.weft.supervision;

import dev.weft.actor.Actor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.internal.ChildSlot;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import java.lang.System.Logger.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to run an actor in a node. Each step goes to the listeners first, and to the supervisor after them, so
 * events come in the order of cause and effect.
 */
final class Life implements ChildSlot.Observer, Blocker {
    /** The supervisor's ear. It is called by the child's strand, so it only posts a note. */
    interface Keeper {
        default void onStarted(Life life) {}

        /** Also for a failed start. */
        default void onEnded(Life life) {}
    }

    static final Keeper UNHEARD = new Keeper() {};

    private static final VarHandle ENDED = Handles.field(MethodHandles.lookup(), "ended", boolean.class);

    final Node node;

    /** Its supervisor has asked it to stop. */
    volatile boolean stopping;

    /** For a supervisor: it has used up its restarts. */
    volatile boolean gaveUp;

    /** For a supervisor: it has begun to stop its children, for whatever reason. */
    volatile boolean windingDown;

    /**
     * Who does nothing else until this has started or ended, if anyone. It is always an older life. The start or the stop
     * that follows publishes it.
     */
    @Nullable
    Life awaitedBy;

    /** For a supervisor: the supervised actor, if any, whose request it is running. */
    volatile @Nullable Life client;

    /** Its own, or else its predecessors'. It is kept here because a store into the long-lived node would cost a fence. */
    @Nullable
    Throwable lastFailure;

    private final Keeper keeper;

    /** The one task that may wait for the start, until that is over. */
    private @Nullable Task starter;

    private volatile boolean started;
    private volatile boolean ended;

    // Published by the two flags above.
    private long startedAt;
    private long ranFor;
    private @Nullable Throwable startFailure;
    private @Nullable ExitReason reason;

    /** The children that its ender has yet to kill. */
    private @Nullable Iterator<Node> orphans;

    Life(Node node, Keeper keeper) {
        this.node = node;
        this.keeper = keeper;
    }

    /** Makes the actor and lets it run. If that fails, this life has ended. */
    void begin() {
        Task self = Task.current();
        starter = self;
        node.countStart();
        lastFailure = node.lastFailure();
        try {
            @SuppressWarnings("unchecked") // the spec's own type
            Actor<Object, ?> actor = (Actor<Object, ?>) node.spec.makeActor(node);
            if (actor == null) {
                throw new NullPointerException("the supplier of " + node + " returned null");
            }
            self.checkKilled();
            node.setLatest(this);
            node.slot.start(actor, node.terms.scheduler, this);
        } catch (Throwable thrown) {
            ended = true;
            self.checkKilled();
            node.slot.log(Level.ERROR, thrown.getClass(), () -> node + " could not start", thrown);
            onStartFailed(thrown);
            while (tryKillNextChild()) {}
        }
    }

    /** For the caller of {@link #begin}. Gives the failure, if any, which has been logged. A life that failed is reaped. */
    Optional<Throwable> awaitStart() throws InterruptedException {
        Waits.await(Task.current(), this, Task.NEVER);
        if (!started) {
            node.reap();
        }
        return startFailure();
    }

    /** The first step of a park. False if the start is over. */
    boolean prepareToAwaitStart() throws InterruptedException {
        if (isReady()) {
            return false;
        }
        Task self = Task.current();
        self.checkInterrupt();
        self.prepareToPark(this, Task.NEVER);
        return true;
    }

    /** Whether the start is over, one way or the other. */
    @Override
    public boolean isReady() {
        return started || ended;
    }

    @Override
    public String describe() {
        return "the init() of a child";
    }

    private void wakeStarter() {
        Task waiting = starter;
        if (waiting != null) {
            starter = null;
            waiting.wake(this);
        }
    }

    @Override
    public void onStarted() {
        if (node.backsOff) {
            startedAt = node.tree.nanoTime();
        }
        node.emit(new SupervisionEvent.Started(node.path));
        awaitedBy = null;
        started = true;
        wakeStarter();
        keeper.onStarted(this);
    }

    @Override
    public void onStartFailed(Throwable cause) {
        startFailure = cause;
        ended = true;
        Throwable origin = Objects.requireNonNull(FailedStart.of(node, cause).getCause());
        node.noteFailedStart(origin);
        node.emit(new SupervisionEvent.StartFailed(node.path, origin));
        afterEnd();
        wakeStarter();
    }

    @Override
    public void onStuck() {
        node.emit(new SupervisionEvent.Stuck(node.path));
    }

    @Override
    public void onEnded(ExitReason why, @Nullable Class<?> inHand, int mailboxDepth) {
        if (node.backsOff) {
            ranFor = node.tree.nanoTime() - startedAt;
        }
        reason = why;
        ENDED.setRelease(this, true);
        if (why instanceof ExitReason.Failed failed) {
            lastFailure = failed.cause();
            node.emit(new SupervisionEvent.Crashed(node.path, failed.cause(), inHand, mailboxDepth));
        }
        node.emit(new SupervisionEvent.Ended(node.path, why));
        afterEnd();
        if (!started) { // declared dead in a listener to its start
            ended = true; // with the fence that a waker owes
            wakeStarter();
        }
    }

    private void afterEnd() {
        awaitedBy = null;
        orphans = node.childrenLastFirst();
        keeper.onEnded(this);
    }

    @Override
    public boolean tryKillNextChild() {
        if (orphans == null || !orphans.hasNext()) {
            orphans = null;
            return false;
        }
        node.kill(orphans.next());
        return true;
    }

    @Override
    public void onAnnounced() {
        if (node.parent == null) {
            node.tree.onEndOf(node);
        }
    }

    boolean hasStarted() {
        return started;
    }

    boolean hasEnded() {
        return ended;
    }

    /** Whether what is sent now can be expected to reach this life. */
    boolean isServing() {
        return started && !ended && !stopping;
    }

    Optional<Throwable> startFailure() {
        return Optional.ofNullable(startFailure);
    }

    /** For a life that has ended. A failed start counts as a crash. */
    boolean callsForRestart() {
        return reason == null ? node.terms.restart != Restart.TEMPORARY : node.terms.restart.follows(reason);
    }

    /** For a life that has ended. */
    boolean wasHealthy() {
        return started && node.terms.backoff.isResetBy(ranFor);
    }
}
