package dev.weft.supervision;

import java.util.List;

/**
 * How a supervisor and all below it stood at about one moment. Immutable. Later versions may add components, so read it
 * by its accessors.
 *
 * @param restarting the paths of up to 20 children that wait for a start, leaving out those below them
 */
public record Health(Status status, List<String> restarting) {
    /** Copies the list. */
    public Health {
        restarting = List.copyOf(restarting);
    }

    /** The state of the whole. */
    public enum Status {
        /** It runs, and so does every child that should. */
        UP,
        /** It, or a child at any depth, waits for a start or is still in that start's {@code init()}. */
        RESTARTING,
        /** It has used up its restarts, and no supervisor will restart it. */
        GAVE_UP,
        /** It is stopping or has ended for any other reason, and no supervisor will restart it. */
        STOPPED
    }
}
