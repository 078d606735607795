package dev.weft.actor.internal;

import dev.weft.actor.ActorRef;
import dev.weft.fiber.Suspendable;
import java.util.List;

/** Lets an actor with no filter pass its messages on to other local actors. Used by that actor alone. */
public interface Relay<M> {
    /** A plain receive. */
    @Suspendable
    M receive() throws InterruptedException;

    /**
     * Sends the last message on, under each recipient's overflow policy. Whoever does not get it has a dead letter, also
     * if this throws. An ask that goes to one recipient becomes that actor's, and fails if it dies.
     *
     * @return false if a recipient is down
     */
    @Suspendable
    boolean passOn(List<ActorRef<M>> recipients) throws InterruptedException;

    /** Takes the last message, and its ask, off this actor's hands, to go on now or later. */
    Letter hold();

    /** A letter for a message that is no ask's. */
    Letter letterOf(Object message);

    /** Whether the last message is no ask's, in a system that has no propagators. It then needs no letter. */
    boolean isBare();

    /** Whether a message is waiting. */
    boolean hasMore();

    /** Makes the last message a dead letter, fails its ask with the cause, and logs that. */
    void reject(Throwable cause);

    /** How many messages an actor has queued or in hand. One that waits for a restart is busier than any that runs. */
    long loadOf(ActorRef<M> recipient);

    /**
     * Runs an action once the recipient has come for the message after all that it has been sent so far, in whichever
     * incarnation, or is down. The action must not wait or throw.
     */
    void afterBacklog(ActorRef<M> recipient, Runnable action);
}
