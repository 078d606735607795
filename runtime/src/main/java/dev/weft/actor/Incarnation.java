package dev.weft.actor;

import dev.weft.actor.internal.ChildSlot;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.actor.internal.Inspector;
import dev.weft.actor.internal.SocketOwner;
import dev.weft.actor.internal.SocketUser;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Tokens;
import dev.weft.fiber.internal.Weaving;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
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
 * ENDING   ENDED    whoever made it ENDING, after freeing its names and letting go of the mailbox, and with any successor in place
 * ENDED    OVER     the same, after telling all who are to know
 * </pre>
 *
 * The ender writes {@code life} and then reads {@code ties}; others set {@code ties} and then read {@code life} under
 * its lock. So a name, link or watch is either refused or seen by the ender, and an actor without any takes no lock.
 * The same holds for OVER and those who wait for the end.
 */
final class Incarnation<M> extends Receiver<M> implements SocketUser, Inspector.Resident {
    private static final int PENDING = 0;
    private static final int RUNNING = 1;
    private static final int ENDING = 2;
    private static final int ENDED = 3;
    private static final int OVER = 4;

    private static final byte IN_INIT = 0;
    private static final byte IN_RUN = 1;
    private static final byte IN_ON_STOP = 2;

    private static final boolean RUNTIME_IS_WOVEN = Weaving.hasSeen(Incarnation.class);
    private static final int INITIALISE = Tokens.of(Incarnation.class, "initialise()V");
    private static final int FINISH = Tokens.of(Incarnation.class, "finish(Ldev/weft/actor/Outcome;Z)V");
    private static final long RECHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private static final VarHandle LIFE = Handles.field(MethodHandles.lookup(), "life", int.class);
    private static final VarHandle TIES = Handles.field(MethodHandles.lookup(), "ties", Ties.class);

    private volatile int life;
    private volatile @Nullable Ties ties;

    private @Nullable Actor<M, ?> actor;
    private byte stage;

    /** Published by ENDED. One that never runs keeps its predecessor's. */
    private @Nullable Outcome outcome;

    Incarnation(LocalRef<M> ref, @Nullable Incarnation<M> predecessor) {
        super(ref, predecessor == null ? 0 : predecessor.received());
        outcome = predecessor == null ? null : predecessor.outcome;
    }

    // Starting

    /** Makes the actor this incarnation's, or throws and leaves it unspawned. The caller then owes a {@link #launch}. */
    void admit(Actor<M, ?> chosen, Engine engine) {
        beginEffect();
        chosen.bindTo(this);
        actor = chosen;
        try {
            enlist(engine);
        } catch (RuntimeException refused) {
            actor = null;
            chosen.unbind();
            if (ref.slot != null) {
                end(RUNNING, Outcome.threw(refused, false)); // a closed scheduler refuses after checkAdmitted
            }
            throw refused;
        }
        engine.note(Deed.SPAWN, ref, null);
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
            inheritBacklog();
        }
        try {
            start(mode);
        } catch (RuntimeException | Error noThread) {
            end(RUNNING, Outcome.threw(noThread, false));
            throw noThread;
        }
    }

    @Override
    protected boolean tryBecomeFiber() {
        setEntry(INITIALISE);
        return RUNTIME_IS_WOVEN;
    }

    /**
     * Follows the continuation protocol by hand, and keeps its place in {@code stage}. Woven, it would save and restore a
     * frame of its own under every wait of the actor.
     */
    @Override
    protected void body() {
        if (stage == IN_INIT) {
            initialise();
            if (stage == IN_INIT) {
                return; // it is waiting, or has failed
            }
            armEntry();
        }
        Outcome first = Outcome.KILLED; // unread if finish is being resumed
        if (stage != IN_ON_STOP) {
            try {
                Object value = actor().doRun();
                if (isRootSuspended()) {
                    return;
                }
                first = Outcome.returned(value, isStopping());
            } catch (Throwable thrown) {
                abandon();
                first = Outcome.threw(thrown, isStopping());
            }
            stage = IN_ON_STOP;
            setEntry(FINISH);
            armEntry();
        }
        finish(first, true);
    }

    private void initialise() {
        ActorClass type = ref.slot == null ? ActorClass.of(actor()) : ref.slot.classOf(actor());
        hasOwnFilter = type.hasOwnFilter(); // init() may receive
        try {
            if (!ref.system.propagators.isEmpty()) {
                beginContext();
            }
            checkKilled();
            engine().note(Deed.START, ref, null);
            actor().init();
        } catch (Throwable thrown) {
            finish(Outcome.threw(thrown, isStopping()), false);
            return;
        }
        stage = IN_RUN;
        setEntry(type.runToken());
        if (ref.slot != null) {
            ref.slot.onInitialised(this);
        }
    }

    boolean hasLinkNoticeToHandle() {
        Ties known = ties;
        return known != null && known.hasLinkNotices() && !isStopping();
    }

    @Override
    public void beforeInput() throws InterruptedException {
        if (stage == IN_RUN) {
            stopIfIdle();
        }
    }

    @Override
    public SocketOwner asOwner() {
        return ties().sockets();
    }

    // Ending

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
                CrashLog.outlastedKill(this);
                ChildSlot.Observer observer = observer();
                if (observer != null) {
                    observer.onStuck();
                }
                delist();
                end(RUNNING, Outcome.KILLED);
            }
        }));
    }

    /** Never throws. */
    private void finish(Outcome first, boolean initialised) {
        Thread.interrupted(); // it was for the code that has ended, and would fail the clean-up's first wait
        Outcome last = isKilled() ? Outcome.KILLED : first;
        stopObserving();
        CrashLog.ifCrashed(this, last.reason());
        refuseReceives();
        try {
            if (initialised) {
                actor().onStop(last.reason());
            }
        } catch (Throwable thrown) {
            if (isKilled()) {
                last = Outcome.KILLED;
            } else if (last.isNewFailure(thrown)) {
                CrashLog.onStopFailed(this, last.reason(), thrown);
                last = last.afterOnStopThrew(thrown);
            }
        }
        actor = null;
        if (tryBeginEnd(RUNNING, last)) {
            while (tryTellNext()) {
                pace(Ref.SEND_COST);
            }
            markOver();
        }
    }

    /** Ends an incarnation that was never started. */
    void callOff() {
        end(PENDING, Outcome.calledOff(outcome));
    }

    /** For an ender that cannot yield. */
    private void end(int from, Outcome last) {
        if (tryBeginEnd(from, last)) {
            while (tryTellNext()) {}
            markOver();
        }
    }

    private boolean tryBeginEnd(int from, Outcome last) {
        if (!LIFE.compareAndSet(this, from, ENDING)) {
            return false;
        }
        outcome = last;
        ref.system.engine.note(Deed.END, ref, last.announced());
        Ties known = ties;
        if (known != null) {
            known.freeNamesAndTimers();
            known.closeSockets();
        }
        int backlog = ref.slot == null ? 0 : ref.mailbox.depth();
        if (ref.slot == null || !ref.slot.tryHandOver(this)) {
            ref.mailbox.close();
            settleMessages();
            if (ref.slot != null) {
                ref.slot.settleCounts();
            }
            markEnded();
        }
        if (ref.slot != null) {
            ref.slot.onEnded(this, backlog);
        }
        return true;
    }

    /** Kills one child, or else tells one asker, watch or link. False once none is left. */
    private boolean tryTellNext() {
        ChildSlot.Observer observer = observer();
        if (observer != null && observer.tryKillNextChild()) {
            return true;
        }
        failLatestRequest(failure());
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
        return Objects.requireNonNull(outcome).resultOf(this);
    }

    @Override
    Ties ties() {
        if (ties == null) {
            TIES.compareAndSet(this, (Ties) null, new Ties(this));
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

    @Override
    protected void onPin() {
        ref.tally().pins.increment();
    }

    @Override
    protected void onStuck() {
        ref.tally().stalls.increment();
    }

    @Nullable
    Class<?> type() {
        Actor<M, ?> running = actor;
        return running == null ? null : running.getClass();
    }

    boolean mayBe(Class<?> type) {
        Actor<M, ?> running = actor;
        return running == null || type.isInstance(running);
    }

    @Override
    public ActorRef<?> ref() {
        return ref;
    }

    @Override
    public boolean isUsers() {
        Actor<M, ?> running = actor;
        return running != null && !(running instanceof Infrastructure);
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
