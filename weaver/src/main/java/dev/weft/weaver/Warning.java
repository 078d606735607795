package dev.weft.weaver;

import org.jspecify.annotations.Nullable;

/** Something that makes a program slower than it could be, though not wrong. Immutable. */
public final class Warning {
    /** What a warning is about. Later versions may add kinds. */
    public enum Kind {
        /** A call that may wait stands where a fiber cannot be suspended. */
        PINS,
        /** A limit of the JVM keeps code from being woven, or from being compiled once it is. */
        LIMIT
    }

    private final Kind kind;
    private final String message;

    Warning(Kind kind, String message) {
        this.kind = kind;
        this.message = message;
    }

    /** Lets a build tool leave out the warnings of one kind. */
    public Kind kind() {
        return kind;
    }

    /** Names the place, the cause and the remedy. */
    public String message() {
        return message;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Warning that && kind == that.kind && message.equals(that.message);
    }

    @Override
    public int hashCode() {
        return message.hashCode();
    }

    @Override
    public String toString() {
        return message;
    }
}
