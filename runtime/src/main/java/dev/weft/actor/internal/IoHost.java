package dev.weft.actor.internal;

import dev.weft.actor.ActorRef;
import dev.weft.io.internal.Dispatchers;

/** What sockets need from a system. */
public interface IoHost {
    Dispatchers dispatchers();

    /** The incarnation that is running at the address, or pending, or else the last. */
    SocketOwner ownerAt(ActorRef<?> ref);
}
