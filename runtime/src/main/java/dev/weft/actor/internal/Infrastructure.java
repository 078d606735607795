package dev.weft.actor.internal;

/** Marks an actor of Weft's own, such as a supervisor, which a simulation crashes only if it is told to. */
public interface Infrastructure {}
