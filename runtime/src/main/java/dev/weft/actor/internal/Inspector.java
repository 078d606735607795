package dev.weft.actor.internal;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;

/** Hears what a test must not overlook in a system. */
public interface Inspector {
    /** Every {@code ActorSystem} is one. */
    interface Host {
        void reportTo(Inspector inspector);

        boolean isClosing();
    }

    /** The ref of every actor in this JVM is one. */
    interface Address {
        String path();

        ActorSystem system();

        int mailboxDepth();
    }

    /** The task of every actor is one. */
    interface Resident {
        ActorRef<?> ref();

        /** Whether its code is the user's, and not that of a supervisor or another of Weft's own. */
        boolean isUsers();
    }

    void onCrash(ActorRef<?> actor, Throwable cause);

    /** Closing the system kills an actor that did not stop in time. */
    void onLate(ActorRef<?> actor);
}
