package dev.weft.soak;

/** A broken guarantee. Thrown in an actor, a listener or a handler, it reaches the verdict through Weft's log. */
@SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the class path
final class Violation extends AssertionError {
    Violation(String format, Object... arguments) {
        super(format.formatted(arguments));
    }

    static void check(boolean holds, String format, Object... arguments) {
        if (!holds) {
            throw new Violation(format, arguments);
        }
    }
}
