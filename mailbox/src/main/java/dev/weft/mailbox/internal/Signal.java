package dev.weft.mailbox.internal;

/** An item that keeps its place among the messages, but takes no room and is never dropped or displaced. */
public abstract class Signal {
    protected Signal() {}
}
