package dev.weft.actor.internal;

/** The way to one incarnation. What is posted takes no room, passes no filter, and is forgotten if that has ended. */
public interface Inbox<M> {
    void post(M note);
}
