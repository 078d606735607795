package dev.weft.actor.internal;

/** A ref that can see its actor. */
public interface Occupied {
    /** False if an actor of another class is behind it, or was until a restart that is pending. */
    boolean mayBe(Class<?> type);
}
