package dev.weft.actor;

import dev.weft.actor.internal.Infrastructure;
import dev.weft.actor.internal.Inspector;
import dev.weft.actor.internal.SocketOwner;
import dev.weft.actor.internal.SocketUser;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Tokens;
import dev.weft.fiber.internal.Weaving;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One life of an actor, and the strand that it runs on. While a restart is pending the next incarnation already
 * exists, without an actor, so that watches and links have something to attach to. This class starts and runs the
 * actor's code, and its {@link Lifecycle} ends it.
 */
final class Incarnation<M> extends Lifecycle<M> implements SocketUser, Inspector.Resident {
    private static final byte IN_INIT = 0;
    private static final byte IN_RUN = 1;
    private static final byte IN_ON_STOP = 2;

    private static final boolean RUNTIME_IS_WOVEN = Weaving.hasSeen(Incarnation.class);
    private static final int INITIALISE = Tokens.of(Incarnation.class, "initialise()V");
    private static final int FINISH = Tokens.of(Incarnation.class, "finish(Ldev/weft/actor/Outcome;Z)V");

    private @Nullable Actor<M, ?> actor;
    private byte stage;

    Incarnation(LocalRef<M> ref, @Nullable Incarnation<M> predecessor) {
        super(ref, predecessor);
    }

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
                failToStart(refused); // a closed scheduler refuses after checkAdmitted
            }
            throw refused;
        }
        engine.note(Deed.SPAWN, ref, null);
    }

    void launch(Mode mode) {
        if (ref.slot != null && ref.mailbox.attach(this, actor().chosenMailbox())) {
            inheritBacklog();
        }
        try {
            start(mode);
        } catch (RuntimeException | Error noThread) {
            failToStart(noThread);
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
        endOnOwnStrand(last);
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
