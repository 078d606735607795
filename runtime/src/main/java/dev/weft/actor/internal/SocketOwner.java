package dev.weft.actor.internal;

import dev.weft.fiber.Suspendable;

/** One incarnation of an actor, as the owner of sockets. It calls back under no lock of its own. */
public interface SocketOwner {
    interface Owned {
        /** Precedes every notice of the owner's end. It must not wait. */
        void onEndOf(SocketOwner owner);
    }

    /** False if the owner has ended. */
    boolean tryOwn(Owned socket);

    void disown(Owned socket);

    /** Whether its mailbox drops old messages for new ones. */
    boolean displaces();

    /** Waits while the owner is behind with its sockets' messages. An interrupt ends that wait, but it still delivers. */
    @Suspendable
    void deliver(Object message) throws InterruptedException;

    void kill();
}
