package dev.weft.actor.internal;

import dev.weft.actor.Actor;
import org.jspecify.annotations.Nullable;

/** What supervision needs from an actor system. Every {@code ActorSystem} is one. */
public interface TreeHost {
    /**
     * A new ref with a start pending. It holds what is sent to it until then.
     *
     * @param place the slots of one place share their statistics, and a limit on logging
     */
    <M> ChildSlot<M> newSlot(String path, String place, Branch branch);

    /** The inbox of the calling actor. */
    <M> Inbox<M> inboxOf(Actor<M, ?> caller);

    /** Null unless the caller is a supervised actor, of any system. */
    ChildSlot.@Nullable Observer observerOfCaller();

    /**
     * Has the system stop this root when it closes.
     *
     * @throws IllegalStateException if the system is closing
     */
    void addTree(ChildSlot<?> root);

    void removeTree(ChildSlot<?> root);

    /** Closes the system, without waiting for that. */
    void beginClose();
}
