package dev.weft.testkit.sim;

/**
 * A place where a run departs from the usual. It is counted in one player's own steps or deeds, so that it stays where it
 * is when a departure of others is left out.
 *
 * @param value the player that goes next, the number of the fault, or the eighths of the greatest delay
 */
record Choice(Place place, int value) {
    enum Kind {
        /** After a step. */
        SWITCH,
        /** After a step, too. */
        INTRUSION,
        /** At a deed. */
        CRASH,
        /** At the start of a timer, or at a write to the network. */
        DELAY
    }

    record Place(Kind kind, int player, int count) {}
}
