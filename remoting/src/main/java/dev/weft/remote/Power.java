package dev.weft.remote;

/**
 * What a node may let its peers do to the actors that they can reach, besides sending, asking and watching. Later
 * versions may add powers.
 */
public enum Power {
    /** Link with them, so that the end of a peer's actor, or of the connection, crashes them by default. */
    LINK,
    /** Call {@code stop()} on their refs. Without it, that is logged and does nothing. */
    STOP,
    /** The same for {@code kill()}. */
    KILL
}
