package dev.weft.remote;

/** What a node may let its peers do to the actors that they can reach, besides sending, asking and watching. */
public enum Power {
    /** Link with them, so that the end of a peer's actor, or of the connection, crashes them by default. */
    LINK,
    STOP,
    KILL
}
