package dev.weft.actor.internal;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ExitReason;

/** One incarnation of a local actor, as something to watch and to link with. */
public interface Life {
    /** Is told of the end, with no lock held. */
    interface Observer {
        void onEndOf(Life ended, ExitReason reason);
    }

    ActorRef<?> ref();

    /** False if it has ended. */
    boolean tryAdd(Observer observer);

    void remove(Observer observer);

    /** Makes a link notice, which {@code unlink} can withdraw from now on. The caller runs the result to send it. */
    Runnable prepareLinkNotice(ActorRef<?> peer, ExitReason reason);
}
