package dev.weft.actor.internal;

/** Marks an exception that only passes on a failure which has been logged, so that it is not logged again. */
public interface Reported {}
