package dev.weft.actor.internal;

/** A ref that can see its actor. */
public interface Occupied {
    /** False if an actor of another class is running behind it. */
    boolean mayBe(Class<?> type);
}
