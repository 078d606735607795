package dev.weft.actor.internal;

/** One incarnation of an actor, as the owner of sockets. It calls back under no lock of its own. */
public interface SocketOwner {
    interface Owned {
        /** Precedes every notice of the owner's end. It must not wait. */
        void onEndOf(SocketOwner owner);
    }

    /** Hears what becomes of a delivered message. */
    interface Receipt {
        /** True if the message should be neither received nor a dead letter. */
        boolean isWithdrawn();

        void onReceived();

        void onLost();
    }

    /** False if the owner has ended. */
    boolean tryOwn(Owned socket);

    void disown(Owned socket);

    int mailboxCapacity();

    /** Never waits and never overflows, so the caller must limit how many messages it has under way. */
    void deliver(Object message, Receipt receipt);
}
