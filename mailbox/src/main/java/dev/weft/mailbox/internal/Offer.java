package dev.weft.mailbox.internal;

/** What became of a message that was offered to a mailbox. Unless it was accepted, the caller still has it. */
public enum Offer {
    ACCEPTED,
    FULL,
    CLOSED
}
