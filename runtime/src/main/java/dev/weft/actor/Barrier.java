package dev.weft.actor;

import dev.weft.mailbox.internal.Signal;

/** A place in a mailbox that tells when any incarnation has reached it, or none will. */
final class Barrier extends Signal {
    private final Runnable action;

    Barrier(Runnable action) {
        this.action = action;
    }

    void onReached() {
        action.run();
    }

    @Override
    protected void onDropped() {
        action.run();
    }
}
