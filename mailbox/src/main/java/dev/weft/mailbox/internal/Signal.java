package dev.weft.mailbox.internal;

/** An item that keeps its place among the messages, but takes no room and is never dropped or displaced. */
public abstract class Signal {
    protected Signal() {}

    /** The mailbox was closed before this was taken. Called with no lock held. */
    protected void onDropped() {}
}
