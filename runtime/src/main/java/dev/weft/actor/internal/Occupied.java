package dev.weft.actor.internal;

/** A ref that can see its actor. */
public interface Occupied {
    /** False if an actor of another class is behind it, or was until a restart that is pending, or the first is to come. */
    boolean mayBe(Class<?> type);
}
