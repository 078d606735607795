package dev.weft.actor;

import dev.weft.actor.internal.Branch;
import dev.weft.actor.internal.ChildSlot;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.LogLimit;
import dev.weft.fiber.internal.Task;
import java.lang.System.Logger.Level;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/**
 * The succession of incarnations behind a supervised ref.
 *
 * <p>An actor that ends puts its successor in place and then reads {@code retired}; a supervisor writes that and then
 * reads the ref's incarnation. So at least one of them calls the successor off. This object's lock settles the race
 * between retiring the slot and opening it again.
 */
final class Slot<M> implements ChildSlot<M> {
    private static final VarHandle LATEST = Handles.field(MethodHandles.lookup(), "latest", Start.class);

    /** What this slot counts as, in the statistics and for the limit on logging. */
    final String place;

    /** Null outside a tree. */
    final @Nullable Branch branch;

    // Each has one writer at a time, so that a restart needs no atomic update. They reach the tally by settleCounts.
    private long crashes;
    private long restarts;

    // Guarded by this object's lock.
    private long settledCrashes;
    private long settledRestarts;

    /** Whoever finds it first finds the same. */
    private volatile @Nullable Tally tally;

    private final LocalRef<M> ref;
    private volatile boolean retired;
    private @Nullable Object kept;
    private volatile @Nullable Start<M> latest;
    private volatile @Nullable ActorClass latestClass;

    private static final class Start<M> {
        static final int IN_INIT = 0;
        static final int INITIALISED = 1;
        static final int FAILED = 2;

        static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);

        final Incarnation<M> incarnation;
        final Observer observer;
        volatile int state;

        Start(Incarnation<M> incarnation, Observer observer) {
            this.incarnation = incarnation;
            this.observer = observer;
        }

        /** A child can be declared dead just as its {@code init()} returns, and only one of the two may be reported. */
        boolean tryEndInit(int outcome) {
            return state == IN_INIT && STATE.compareAndSet(this, IN_INIT, outcome);
        }
    }

    Slot(LocalSystem system, String path, String place, @Nullable Branch branch) {
        this.place = place;
        this.branch = branch;
        ref = new LocalRef<>(system, path, this);
    }

    @Override
    public LocalRef<M> ref() {
        return ref;
    }

    /** The first value that any incarnation has offered. */
    synchronized Object keep(Object offered) {
        if (kept == null) {
            kept = offered;
        }
        return kept;
    }

    @Override
    public void prepare() throws InterruptedException {
        while (true) {
            Task.current().checkKilled();
            Start<M> last = latest;
            Incarnation<M> current = ref.current();
            if (!current.isPending()) {
                current.kill();
                current.awaitEnd(Task.NEVER);
            } else if (!retired) {
                return;
            } else if (last != null) {
                last.incarnation.awaitEnd(Task.NEVER); // or it might yet call off the start
            }
            synchronized (this) {
                Task.current().checkKilled(); // an ancestor kills the caller, then retires this slot for good
                retired = false;
                if (ref.isDown()) {
                    ref.mailbox.reopen();
                    ref.advanceTo(new Incarnation<>(ref, ref.current()));
                }
                if (ref.current().isPending()) {
                    return;
                }
            }
        }
    }

    @Override
    public boolean isPrepared() {
        Start<M> last = latest;
        return !retired && ref.current().isPending() && (last == null || last.incarnation.isOver());
    }

    @Override
    public void start(Actor<M, ?> actor, @Nullable Scheduler scheduler, Observer observer) {
        Task.current().checkKilled();
        Task.Mode mode = ref.system.modeOf(actor, classOf(actor));
        Incarnation<M> next = ref.current();
        next.admit(actor, ref.system.engineFor(scheduler));
        LATEST.setRelease(this, new Start<>(next, observer));
        try {
            next.launch(mode);
        } catch (RuntimeException | Error noThread) {
            CrashLog.ifCrashed(next, next.reason()); // it has ended, and the observer knows
        }
    }

    private static Throwable whyNot(Incarnation<?> failed) {
        try {
            failed.result();
            return new InterruptedException(failed + " was stopped in init()");
        } catch (ExecutionException e) {
            return e.getCause() != null ? e.getCause() : e;
        }
    }

    /** Null for an incarnation that was never started, or that has a successor already. */
    @Nullable
    Observer observerOf(Task incarnation) {
        Start<M> start = latest;
        return start != null && start.incarnation == incarnation ? start.observer : null;
    }

    /** Whether that incarnation has been started, and its {@code init()} has returned. */
    boolean isInitialised(Incarnation<?> incarnation) {
        Start<M> start = latest;
        return start != null && start.incarnation == incarnation && start.state == Start.INITIALISED;
    }

    /** Goes by the actor that was started last, so that it can tell while a restart is pending. */
    boolean mayBe(Class<?> type) {
        ActorClass known = latestClass;
        return known == null ? ref.isDown() : type.isAssignableFrom(known.type());
    }

    @Nullable
    Class<?> latestType() {
        ActorClass known = latestClass;
        return known == null ? null : known.type();
    }

    Engine latestEngine() {
        Start<M> start = latest;
        return start == null ? ref.system.engine : start.incarnation.engine();
    }

    Tally tally() {
        Tally known = tally;
        if (known == null) {
            known = ref.system.ledger.ofPath(place);
            tally = known;
        }
        return known;
    }

    void onCrash() {
        crashes++;
    }

    /** For a reading, and for the ref's going down. */
    synchronized void settleCounts() {
        long newCrashes = crashes - settledCrashes;
        long newRestarts = restarts - settledRestarts;
        if (newCrashes + newRestarts > 0) {
            tally().crashes.add(newCrashes);
            tally().restarts.add(newRestarts);
            settledCrashes += newCrashes;
            settledRestarts += newRestarts;
        }
    }

    @Override
    public void onRestart() {
        restarts++;
        if (FlightRecorder.isInitialized()) {
            RestartEvent.emit(ref.path(), restarts);
        }
    }

    /** Far cheaper than a look-up, for an actor of its predecessor's class. */
    ActorClass classOf(Actor<?, ?> actor) {
        ActorClass known = latestClass;
        if (known == null || known.type() != actor.getClass()) {
            known = ActorClass.of(actor);
            latestClass = known;
        }
        return known;
    }

    void onInitialised(Incarnation<?> incarnation) {
        Start<M> start = latest;
        if (start != null
                && start.incarnation == incarnation
                && !incarnation.isEnding()
                && start.tryEndInit(Start.INITIALISED)) {
            start.observer.onStarted();
        }
    }

    void onEnded(Incarnation<?> incarnation, int mailboxDepth) {
        Start<M> start = latest;
        if (start == null || start.incarnation != incarnation) {
            return;
        }
        if (!start.tryEndInit(Start.FAILED)) {
            start.observer.onEnded(incarnation.reason(), incarnation.messageInHand(), mailboxDepth);
        } else {
            start.observer.onStartFailed(whyNot(incarnation));
        }
    }

    @Override
    public boolean isRunByCaller() {
        Incarnation<M> current = ref.current();
        return current == Task.current() && !current.isEnding();
    }

    /** Makes a restart pending in place of an ending incarnation, unless the slot is retired. */
    boolean tryHandOver(Incarnation<M> ending) {
        if (retired) {
            return false;
        }
        ref.mailbox.detach();
        Incarnation<M> successor = new Incarnation<>(ref, ending);
        ref.advanceTo(successor); // first, so that whoever finds it ended also finds its successor
        ending.markEnded();
        if (retired) {
            successor.callOff();
        }
        return true;
    }

    @Override
    public void stop() {
        Start<M> start = latest;
        if (!isRetired()) {
            stopNow();
        } else if (start != null && !start.incarnation.isEnding()) {
            Marker.sendStop(start.incarnation);
        }
    }

    @Override
    public void stopNow() {
        Start<M> start = latest;
        if (start != null && !start.incarnation.isEnding()) {
            start.incarnation.stopNow();
        }
    }

    @Override
    public boolean awaitEnd(long deadline) throws InterruptedException {
        Start<M> start = latest;
        return start == null || start.incarnation.awaitEnd(deadline);
    }

    @Override
    public boolean retire() {
        Incarnation<M> current;
        synchronized (this) {
            retired = true;
            current = ref.current();
        }
        current.callOff();
        return current.hasEnded();
    }

    @Override
    public int mailboxDepth() {
        return ref.mailbox.depth();
    }

    @Override
    public void log(Level level, Object kind, Supplier<String> message, @Nullable Throwable cause) {
        ref.system.logLimit.log(new LogLimit.Topic(Log.SUPERVISION, level, place, kind), message, cause);
    }

    @Override
    public boolean isRetired() {
        return retired;
    }
}
