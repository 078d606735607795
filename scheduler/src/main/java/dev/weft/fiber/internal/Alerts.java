package dev.weft.fiber.internal;

/** The bits of a task's alerts: whatever its next receive must heed. They share a word so that one read rules all out. */
public final class Alerts {
    static final int KILLED = 1;

    /** Its mailbox refused a message under {@code THROW}. */
    public static final int OVERFLOWED = 2;

    /** It is an actor that may receive no more. */
    public static final int STOPPING = 4;

    /** It is a restarted actor that has yet to mark the end of the backlog that it inherited. */
    public static final int INHERITED = 8;

    private Alerts() {}
}
