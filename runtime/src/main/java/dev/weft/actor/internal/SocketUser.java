package dev.weft.actor.internal;

/** The task of an actor, as a socket that it calls sees it. */
public interface SocketUser {
    SocketOwner asOwner();

    /** Precedes each look for a socket's input, and throws if the actor should stop instead. */
    void beforeInput() throws InterruptedException;
}
