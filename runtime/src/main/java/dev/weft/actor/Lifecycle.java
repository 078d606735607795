package dev.weft.actor;

import dev.weft.actor.internal.ChildSlot;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Task;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How far an incarnation has come, and its end: who makes it, what that undoes, and who is told. It is a superclass of
 * {@link Incarnation} only to save an object for each actor.
 *
 * <pre>
 * from     to       by
 * PENDING  RUNNING  its spawner or supervisor
 * PENDING  ENDING   its supervisor, when the restart is called off
 * RUNNING  ENDING   its own strand; or the timer that declares it dead, when a kill's grace time is over
 * ENDING   ENDED    whoever made it ENDING, after freeing its names and letting go of the mailbox, and with any successor in place
 * ENDED    OVER     the same, after telling all who are to know
 * </pre>
 *
 * The ender writes {@code life} and then reads {@code ties}; others set {@code ties} and then read {@code life} under
 * its lock. So a name, link or watch is either refused or seen by the ender, and an actor without any takes no lock.
 * The same holds for OVER and those who wait for the end.
 */
abstract class Lifecycle<M> extends Receiver<M> {
    private static final int PENDING = 0;
    private static final int RUNNING = 1;
    private static final int ENDING = 2;
    private static final int ENDED = 3;
    private static final int OVER = 4;

    private static final long RECHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private static final VarHandle LIFE = Handles.field(MethodHandles.lookup(), "life", int.class);
    private static final VarHandle TIES = Handles.field(MethodHandles.lookup(), "ties", Ties.class);

    private volatile int life;
    private volatile @Nullable Ties ties;

    /** Published by ENDED. One that never runs keeps its predecessor's. */
    private @Nullable Outcome outcome;

    Lifecycle(LocalRef<M> ref, @Nullable Lifecycle<M> predecessor) {
        super(ref, predecessor == null ? 0 : predecessor.received());
        outcome = predecessor == null ? null : predecessor.outcome;
    }

    private Incarnation<M> incarnation() {
        return (Incarnation<M>) this;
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

    /** Does nothing while a restart is pending: there is nothing to kill. */
    @Override
    public void kill() {
        if (life == RUNNING && !isKilled()) {
            super.kill();
            declareDeadIn(ref.system.killGraceNanos);
        }
    }

    private void declareDeadIn(long nanos) {
        Engine engine = ref.system.engine;
        ties().keepUntilEnd(engine.startTimer(engine.deadlineIn(nanos), () -> {
            if (isInMailbox()) {
                declareDeadIn(RECHECK_NANOS);
            } else if (life == RUNNING) {
                CrashLog.outlastedKill(incarnation());
                ChildSlot.Observer observer = observer();
                if (observer != null) {
                    observer.onStuck();
                }
                if (tryBeginEnd(RUNNING)) {
                    delist(); // not if its own strand has won: that may yield, so closing has to wait for it
                    endAtOnce(Outcome.KILLED);
                }
            }
        }));
    }

    /** Follows the last of the actor's code, and lets others run between those that it tells. */
    void endOnOwnStrand(Outcome last) {
        if (tryBeginEnd(RUNNING)) {
            letGo(last);
            while (tryKillNextChild()) {
                pace(Ref.SEND_COST);
            }
            failLatestRequest(failure());
            while (tryTellNextTie()) {
                pace(Ref.SEND_COST);
            }
            markOver();
        }
    }

    /** Ends an incarnation that was admitted, but got no strand. */
    void failToStart(Throwable cause) {
        Outcome last = Outcome.threw(cause, false);
        if (tryBeginEnd(RUNNING)) {
            endAtOnce(last);
        }
    }

    /** Ends an incarnation that was never started. */
    void callOff() {
        if (tryBeginEnd(PENDING)) {
            endAtOnce(Outcome.calledOff(outcome));
        }
    }

    private boolean tryBeginEnd(int from) {
        return LIFE.compareAndSet(this, from, ENDING);
    }

    /** For an ender that cannot yield. */
    private void endAtOnce(Outcome last) {
        letGo(last);
        while (tryKillNextChild()) {}
        failLatestRequest(failure());
        while (tryTellNextTie()) {}
        markOver();
    }

    /** From ENDING to ENDED. */
    private void letGo(Outcome last) {
        outcome = last;
        ref.system.engine.note(Deed.END, ref, last.announced());
        Ties known = ties;
        if (known != null) {
            known.freeNamesAndTimers();
            known.closeSockets();
        }
        int backlog = ref.slot == null ? 0 : ref.mailbox.depth();
        if (ref.slot == null || !ref.slot.tryHandOver(incarnation())) {
            ref.mailbox.close();
            settleMessages();
            if (ref.slot != null) {
                ref.slot.settleCounts();
            }
            markEnded();
        }
        if (ref.slot != null) {
            ref.slot.onEnded(incarnation(), backlog);
        }
    }

    private boolean tryKillNextChild() {
        ChildSlot.Observer observer = observer();
        return observer != null && observer.tryKillNextChild();
    }

    /** Tells one asker, watch or link. False once none is left. */
    private boolean tryTellNextTie() {
        Ties known = ties;
        return known != null && known.tryTellNext(reason());
    }

    private void markOver() {
        ChildSlot.Observer observer = observer();
        if (observer != null) {
            observer.onAnnounced();
        }
        life = OVER; // last, so that a supervisor which awaits it cannot race with the observer
        Ties known = ties;
        if (known != null) {
            known.endLatch.open();
        }
    }

    ChildSlot.@Nullable Observer observer() {
        return ref.slot == null ? null : ref.slot.observerOf(this);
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
        return life >= ENDED;
    }

    boolean isOver() {
        return life == OVER;
    }

    /** False if the deadline passed first. Once this is true, the watchers have their notices. */
    boolean awaitEnd(long deadline) throws InterruptedException {
        Task self = Task.current();
        if (self == this) {
            throw new IllegalStateException(this + " would wait for ever for its own end");
        }
        self.checkKilled();
        if (life == OVER) {
            return true;
        }
        Latch latch = ties().endLatch;
        return life == OVER || latch.await(deadline);
    }

    /** What its watches and links are told. Known once it has ended. */
    ExitReason reason() {
        return Objects.requireNonNull(outcome).announced();
    }

    @Nullable
    Throwable failure() {
        return outcome == null ? null : Exits.causeOf(outcome.reason());
    }

    @Nullable
    Object result() throws ExecutionException {
        return Objects.requireNonNull(outcome).resultOf(incarnation());
    }

    @Override
    Ties ties() {
        if (ties == null) {
            TIES.compareAndSet(this, (Ties) null, new Ties(incarnation()));
        }
        return Objects.requireNonNull(ties);
    }

    /** Those that it has had, once it has ended. */
    List<String> registeredNames() {
        Ties known = ties;
        return known == null ? List.of() : known.names();
    }

    /** How many messages came before its first registered name. Zero without one. */
    long receivedUnnamed() {
        Ties known = ties;
        return known == null ? 0 : known.receivedUnnamed();
    }

    boolean hasLinkNoticeToHandle() {
        Ties known = ties;
        return known != null && known.hasLinkNotices() && !isStopping();
    }
}
