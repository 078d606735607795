package dev.weft.supervision;

/** A supervisor refused a request about a child, and changed nothing. */
public final class ChildException extends RuntimeException {
    /** What stood in the way. Later versions may add reasons. */
    public enum Reason {
        /** There is no child of that name. */
        NOT_FOUND,
        /** The child of that name is running. */
        RUNNING,
        /** The child of that name is waiting for a restart. */
        RESTARTING,
        /** There is a stopped child of that name. */
        STOPPED,
        /** A dynamic supervisor has as many children as it may. */
        LIMIT
    }

    private final Reason reason;

    ChildException(String message, Reason reason) {
        super(message);
        this.reason = reason;
    }

    /** What stood in the way. */
    public Reason reason() {
        return reason;
    }
}
