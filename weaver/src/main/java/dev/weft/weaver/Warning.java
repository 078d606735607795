package dev.weft.weaver;

/**
 * Something that makes a program slower than it could be, though not wrong.
 *
 * @param message names the place, the cause and the remedy
 */
public record Warning(Kind kind, String message) {
    /** What a warning is about. */
    public enum Kind {
        /** A call that may wait stands where a fiber cannot be suspended. */
        PINS,
        /** A limit of the JVM keeps code from being woven, or from being compiled once it is. */
        LIMIT
    }
}
