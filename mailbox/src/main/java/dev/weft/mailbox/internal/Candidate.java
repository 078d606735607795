package dev.weft.mailbox.internal;

/** An item that a selective receive is looking at or has skipped. It is also that receive's place in the mailbox. */
public final class Candidate extends Chain.Link<Candidate> {
    final long serial;
    Object item;

    /** False for a signal, and for a message that was displaced while in hand. */
    boolean takesRoom;

    boolean inHand;

    Candidate(long serial, Object item) {
        this.serial = serial;
        this.item = item;
        takesRoom = !(item instanceof Signal);
    }

    /** Stable while the candidate is in hand. */
    public Object item() {
        return item;
    }
}
