package dev.weft.actor.internal;

/** Marks a message between Weft's own actors, whose loss their protocol allows for. It makes no dead letter. */
public interface Chatter {}
