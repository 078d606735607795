package dev.weft.actor.internal;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorRef;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.Suspendable;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A supervisor's hold on a ref that outlives its actors. When an actor ends, a restart is pending: the mailbox keeps
 * filling and new watches wait for the next actor. That lasts until the supervisor starts one or retires the slot.
 */
public interface ChildSlot<M> {
    ActorRef<M> ref();

    /** Opens a retired slot again, with a start pending. Kills and waits out an actor that is left in it. */
    @Suspendable
    void prepare() throws InterruptedException;

    /**
     * Starts an actor in a prepared slot, and waits for its {@code init()}.
     *
     * @param scheduler null for the system's
     * @return what made {@code init()} fail, if anything did
     * @throws IllegalStateException if the actor or the system refuses the start
     */
    @Suspendable
    Optional<Throwable> start(Actor<M, ?> actor, @Nullable Scheduler scheduler) throws InterruptedException;

    /** Stops the running actor, if any: behind its backlog if the slot is retired, else ahead of it. */
    void stop();

    /** Waits for the end of the actor that was started last. False if the timeout passed first. */
    @Suspendable
    boolean awaitEnd(Duration timeout) throws InterruptedException;

    /** No restart will come. The ref goes down now or, if an actor is running, when that ends. */
    void retire();

    boolean isRetired();

    /** False also for an actor of this slot that has been declared dead, and runs on. */
    boolean isRunByCaller();

    /** Sets an action for whoever ends an actor here, even one that is declared dead. It must not wait or throw. */
    void afterEachEnd(Runnable action);
}
