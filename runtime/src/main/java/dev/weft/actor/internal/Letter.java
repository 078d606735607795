package dev.weft.actor.internal;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter;
import dev.weft.fiber.Suspendable;
import org.jspecify.annotations.Nullable;

/**
 * A received message that is to go on, with its ask and its context. It is owed exactly one {@link #sendTo} or {@link #drop},
 * by the actor that received it.
 */
public interface Letter {
    Object message();

    /**
     * Sends something in its place, and waits for room. If that throws or cannot travel, this is dropped. To another node it
     * takes the caller's present context.
     */
    @Suspendable
    void sendTo(ActorRef<?> recipient, Object content) throws InterruptedException;

    /** Makes it a dead letter, and fails its ask as never delivered. Works in an actor that has been killed, too. */
    void drop(DeadLetter.Reason reason, @Nullable Throwable cause);
}
