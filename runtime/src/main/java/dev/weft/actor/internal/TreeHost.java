package dev.weft.actor.internal;

/** What supervision needs from an actor system. Every {@code ActorSystem} is one. */
public interface TreeHost {
    /** A new ref with a start pending. It holds what is sent to it until then. */
    <M> ChildSlot<M> newSlot(String path);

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
