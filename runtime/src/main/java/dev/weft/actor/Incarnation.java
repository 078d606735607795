package dev.weft.actor;

import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.KilledError;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.Candidate;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One life of an actor, and the strand that it runs on. While a restart is pending the next incarnation already
 * exists, without an actor, so that watches and links have something to attach to.
 *
 * <pre>
 * from     to       by
 * PENDING  RUNNING  its spawner or supervisor
 * PENDING  ENDING   its supervisor, when the restart is called off
 * RUNNING  ENDING   its own strand; or the timer that declares it dead, when a kill's grace time is over
 * ENDING   ENDED    whoever made it ENDING, after freeing its names and letting go of the mailbox
 * </pre>
 *
 * The ender writes {@code life} and then reads {@code ties}; others set {@code ties} and then read {@code life} under
 * its lock. So a name, link or watch is either refused or seen by the ender, and an actor without any takes no lock.
 *
 * <p>A killed strand must be out of the mailbox before a successor enters. It sets {@code inMailbox}, then checks for
 * the kill. There is no fence between the two: the flag is read a whole grace time after the kill.
 */
final class Incarnation<M> extends Task {
    private static final int PENDING = 0;
    private static final int RUNNING = 1;
    private static final int ENDING = 2;
    private static final int ENDED = 3;

    private static final long RECHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private static final VarHandle LIFE = Handles.field(MethodHandles.lookup(), "life", int.class);
    private static final VarHandle TIES = Handles.field(MethodHandles.lookup(), "ties", Ties.class);
    private static final VarHandle IN_MAILBOX = Handles.field(MethodHandles.lookup(), "inMailbox", boolean.class);

    final LocalRef<M> ref;

    private volatile int life;
    private volatile @Nullable Ties ties;
    private volatile boolean stopping;

    @SuppressWarnings("UnusedVariable") // through IN_MAILBOX
    private boolean inMailbox;

    private @Nullable Actor<M, ?> actor;
    private @Nullable Class<?> inHand;
    private boolean handling;
    private boolean clearingBacklog;

    /** The latest request taken. Earlier ones that are still unanswered are in the ties. */
    private @Nullable Reply<?> owed;

    /** Published by ENDED. One that never runs keeps its predecessor's. */
    private @Nullable Outcome outcome;

    private record Outcome(ExitReason reason, @Nullable Object value) {}

    Incarnation(LocalRef<M> ref, @Nullable Incarnation<M> predecessor) {
        this.ref = ref;
        outcome = predecessor == null ? null : predecessor.outcome;
    }

    // Starting

    /** Makes the actor this incarnation's, or throws and changes nothing. The caller then owes a {@link #launch}. */
    void admit(Actor<M, ?> chosen, Engine engine) {
        chosen.bindTo(this);
        actor = chosen;
        try {
            enlist(engine);
        } catch (RuntimeException refused) {
            actor = null;
            chosen.unbind();
            throw refused;
        }
    }

    @Override
    protected void checkAdmitted() {
        ref.system.checkAdmits(ref);
        if (ref.slot == null) {
            LIFE.setRelease(this, RUNNING);
        } else if (!LIFE.compareAndSet(this, PENDING, RUNNING)) {
            throw new IllegalStateException(this + " is no longer to be started");
        }
    }

    void launch(Mode mode) {
        if (ref.slot != null && ref.mailbox.attach(this, actor().chosenMailbox())) {
            clearingBacklog = true;
            Marker.send(this, Marker.Kind.END_OF_BACKLOG);
        }
        try {
            start(mode);
        } catch (RuntimeException | Error noThread) {
            end(RUNNING, new Outcome(new ExitReason.Failed(noThread), null));
            throw noThread;
        }
    }

    @Override
    protected void body() {
        boolean initialised = false;
        try {
            checkKilled();
            actor().init();
            initialised = true;
            if (ref.slot != null) {
                ref.slot.onInitialised(this);
            }
            Object value = actor().doRun();
            finish(new Outcome(stopping ? Exits.SHUTDOWN : Exits.NORMAL, value), true);
        } catch (Throwable thrown) {
            boolean stopped = stopping && thrown instanceof InterruptedException;
            finish(new Outcome(stopped ? Exits.SHUTDOWN : new ExitReason.Failed(thrown), null), initialised);
        }
    }

    // Receiving

    /** The next item for a plain receive, if there is one. */
    @Nullable
    Object take() throws InterruptedException {
        IN_MAILBOX.setOpaque(this, true);
        try {
            checkReceivable();
            Object item = ref.mailbox.poll();
            if (item instanceof Request request) {
                owe(request.reply);
            } else if (owed != null && owed.isReady()) {
                owed = null;
            }
            return item;
        } finally {
            IN_MAILBOX.setRelease(this, false);
        }
    }

    /** The next candidate for a selective receive, if there is one. */
    @Nullable
    Candidate takeInHandAfter(@Nullable Candidate cursor) throws InterruptedException {
        checkReceivable();
        return examineAfter(cursor);
    }

    @Nullable
    Candidate examineAfter(@Nullable Candidate cursor) {
        IN_MAILBOX.setOpaque(this, true);
        try {
            checkKilled();
            Candidate candidate = ref.mailbox.examineAfter(cursor);
            if (candidate != null && candidate.item() instanceof Request request) {
                owe(request.reply);
            }
            return candidate;
        } finally {
            IN_MAILBOX.setRelease(this, false);
        }
    }

    private void checkReceivable() throws InterruptedException {
        handling = false;
        checkInterrupt();
        if (stopping) {
            throw stopped();
        }
        if (ref.mailbox.takeOverflow() && !clearingBacklog) {
            throw overflowed();
        }
    }

    private InterruptedException stopped() {
        return new InterruptedException(this + " was stopped");
    }

    private QueueCapacityExceededException overflowed() {
        return new QueueCapacityExceededException("the mailbox of " + this + " (" + ref.mailbox.config()
                + ") overflowed. Make it larger, or choose another policy");
    }

    private void owe(Reply<?> reply) {
        Reply<?> earlier = owed;
        if (earlier != null && earlier.received && !earlier.isReady()) {
            ties().owe(earlier);
        }
        reply.received = true;
        owed = reply;
    }

    void noteInHand(Object message) {
        if (inHand != message.getClass()) {
            inHand = message.getClass();
        }
        handling = true;
    }

    void reach(Marker.Kind marker) throws InterruptedException {
        switch (marker) {
            case STOP -> {
                stopping = true;
                throw stopped();
            }
            case END_OF_BACKLOG -> clearingBacklog = false;
            case TIMEOUT -> {}
        }
    }

    boolean hasLinkNoticeToHandle() {
        Ties known = ties;
        return known != null && known.hasLinkNotices() && !stopping;
    }

    // Ending

    /** A stop that overtakes the backlog. */
    void stopNow() {
        stopping = true;
        nudge();
    }

    /** Does nothing while a restart is pending: there is nothing to kill. */
    @Override
    public void kill() {
        if (life == RUNNING && !isKilled()) {
            super.kill();
            declareDeadIn(ref.system.killGraceNanos);
        }
    }

    private void declareDeadIn(long nanos) {
        Engine engine = engine();
        ties().keepUntilEnd(engine.startTimer(engine.deadlineIn(nanos), () -> {
            if ((boolean) IN_MAILBOX.getVolatile(this)) {
                declareDeadIn(RECHECK_NANOS);
            } else if (life == RUNNING) {
                CrashLog.outlastedKill(this);
                delist();
                end(RUNNING, new Outcome(Exits.KILLED, null));
            }
        }));
    }

    /** Never throws. */
    private void finish(Outcome first, boolean initialised) {
        Outcome last = isKilled() ? new Outcome(Exits.KILLED, null) : first;
        Class<?> culprit = handling ? inHand : null;
        stopping = true;
        try {
            if (initialised) {
                actor().onStop(last.reason());
            }
        } catch (Throwable thrown) {
            Throwable crash = Exits.causeOf(last.reason());
            if (isKilled()) {
                last = new Outcome(Exits.KILLED, null);
            } else if (crash == null) {
                last = new Outcome(new ExitReason.Failed(thrown), null);
            } else if (crash != thrown) {
                crash.addSuppressed(thrown);
            }
        }
        actor = null;
        if (last.reason() instanceof ExitReason.Failed failed) {
            CrashLog.crashed(this, culprit, failed.cause());
        }
        end(RUNNING, last);
    }

    /** Ends an incarnation that was never started. */
    void callOff() {
        end(PENDING, outcome != null ? outcome : new Outcome(Exits.NO_ACTOR, null));
    }

    private void end(int from, Outcome last) {
        if (!LIFE.compareAndSet(this, from, ENDING)) {
            return;
        }
        outcome = last;
        Ties known = ties;
        if (known != null) {
            known.freeNamesAndTimers();
        }
        if (ref.slot == null || !ref.slot.tryHandOver(this)) {
            ref.mailbox.close();
            markEnded();
        }
        if (owed != null) {
            owed.failIfReceived(failure());
        }
        known = ties;
        if (known != null) {
            known.announce(from == PENDING ? Exits.NO_ACTOR : last.reason());
        }
    }

    void markEnded() {
        life = ENDED;
    }

    boolean isPending() {
        return life == PENDING;
    }

    boolean isEnding() {
        return life >= ENDING;
    }

    boolean hasEnded() {
        return life == ENDED;
    }

    /** False if the deadline passed first. Once this is true, the watchers have their notices. */
    boolean awaitEnd(long deadline) throws InterruptedException {
        if (Task.current() == this) {
            throw new IllegalStateException(this + " would wait for ever for its own end");
        }
        return ties().endLatch.await(deadline);
    }

    /** Known once it is ending. */
    ExitReason reason() {
        return Objects.requireNonNull(outcome).reason();
    }

    @Nullable
    Throwable failure() {
        return outcome == null ? null : Exits.causeOf(outcome.reason());
    }

    @Nullable
    Object result() throws ExecutionException {
        ExitReason reason = reason();
        if (reason instanceof ExitReason.Normal || reason instanceof ExitReason.Shutdown) {
            return Objects.requireNonNull(outcome).value();
        }
        Throwable cause = reason instanceof ExitReason.Killed ? new KilledError(this) : failure();
        throw new ExecutionException(this + " " + Exits.describe(reason), cause);
    }

    Ties ties() {
        Ties known = ties;
        if (known == null) {
            boolean first = TIES.compareAndSet(this, (Ties) null, new Ties(this));
            known = Objects.requireNonNull(ties);
            if (first && hasEnded()) {
                known.endLatch.open(); // the ender may have found no ties
            }
        }
        return known;
    }

    Actor<M, ?> actor() {
        return Objects.requireNonNull(actor);
    }

    @Override
    public String name() {
        return ref.path();
    }

    @Override
    public String toString() {
        return ref.toString();
    }
}
