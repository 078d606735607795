package dev.weft.actor.internal;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ExitReason;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.Suspendable;
import java.lang.System.Logger.Level;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A supervisor's hold on a ref that outlives its actors. When an actor ends, a restart is pending: the mailbox keeps
 * filling and new watches wait for the next actor. That lasts until the supervisor starts one or retires the slot.
 */
public interface ChildSlot<M> {
    /**
     * Follows one actor in a slot. It is called by the actor's strand, or by the timer that declares the actor dead, and
     * must not wait or throw. It hears of the end before any asker, watch or link does.
     */
    interface Observer {
        /** {@code init()} has returned. */
        void onStarted();

        /** The actor has ended before that. */
        void onStartFailed(Throwable cause);

        /** The actor has outlasted a kill, and is about to be declared dead. */
        void onStuck();

        void onEnded(ExitReason reason, @Nullable Class<?> inHand, int mailboxDepth);

        /** Follows the end or the failed start, until it is false. One at a time, so that the caller can yield between. */
        default boolean tryKillNextChild() {
            return false;
        }

        /** Everyone has heard of the end. */
        void onAnnounced();
    }

    ActorRef<M> ref();

    /** Opens a retired slot again, with a start pending. Kills and waits out an actor that is left in it. */
    @Suspendable
    void prepare() throws InterruptedException;

    /** Whether a start is pending, and the end of the last actor, if any, is announced. */
    boolean isPrepared();

    /**
     * Starts an actor in a prepared slot. The end of its predecessor must have been awaited.
     *
     * @param scheduler null for the system's
     * @throws IllegalStateException if the actor or the system refuses the start; the observer then hears nothing
     */
    void start(Actor<M, ?> actor, @Nullable Scheduler scheduler, Observer observer);

    /** Stops the running actor, if any: behind its backlog if the slot is retired, else ahead of it. */
    void stop();

    /** Stops the running actor, if any, ahead of its backlog. */
    void stopNow();

    /** Waits until the end of the actor that was started last is announced. False if the deadline passed first. */
    @Suspendable
    boolean awaitEnd(long deadline) throws InterruptedException;

    /**
     * No restart will come.
     *
     * @return true if the ref is down now; if not, it goes down when the running actor ends
     */
    boolean retire();

    boolean isRetired();

    /** False also for an actor of this slot that has been declared dead, and runs on. */
    boolean isRunByCaller();

    int mailboxDepth();

    /** Counts a start after the first, whether it succeeds or not. */
    void onRestart();

    /** Logs for supervision, unless this place has logged too much of that kind lately. */
    void log(Level level, Object kind, Supplier<String> message, @Nullable Throwable cause);
}
