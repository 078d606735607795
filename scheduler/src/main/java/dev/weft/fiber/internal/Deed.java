package dev.weft.fiber.internal;

/** What {@link Engine#note} is told of. Each names its target, and then its detail. */
public enum Deed {
    /** A ref, a message. */
    SEND,
    /** A ref, a request. */
    ASK,
    /** The asker's task, the reply or its failure. */
    REPLY,
    /** The caller's ref, a message. */
    RECEIVE,
    /** The new actor's ref. */
    SPAWN,
    /** The caller's ref, before its {@code init()}. */
    START,
    /** A ref, its exit reason. */
    END,
    /** A ref, the name of a signal. */
    SIGNAL,
    /** No target, a dead letter. */
    DEAD_LETTER,
    /** A new actor system. */
    SYSTEM,
    /** The text of an entry in the log, its exception. */
    LOG,
    /** The same, for a failed assertion. */
    FAILURE,
    /** The name of something that no simulation can control. */
    ESCAPE
}
