package dev.weft.actor;

import dev.weft.fiber.internal.Alerts;
import dev.weft.fiber.internal.Headroom;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.Signal;

/** A place in the mailbox that means something to one incarnation, and nothing to its successors. */
final class Marker extends Signal {
    enum Kind {
        STOP,
        /** What came before was inherited at a restart. */
        END_OF_BACKLOG,
        /** What comes after is too late for the selective receive that put it there. */
        TIMEOUT
    }

    final Incarnation<?> recipient;
    final Kind kind;

    /** Set by the recipient for a TIMEOUT, which a nested receive may be the one to reach. */
    boolean reached;

    private Marker(Incarnation<?> recipient, Kind kind) {
        this.recipient = recipient;
        this.kind = kind;
    }

    static void sendStop(Incarnation<?> recipient) {
        Headroom.forOperation();
        send(recipient, Kind.STOP);
        if (recipient.raise(Alerts.STOP_SENT)) {
            recipient.nudge(); // it may be waiting for a socket
        }
    }

    /** For the middle of an operation, such as a receive that has a message in hand. */
    static Marker send(Incarnation<?> recipient, Kind kind) {
        Task.beginStep();
        Marker marker = new Marker(recipient, kind);
        recipient.ref.mailbox.signal(marker);
        return marker;
    }
}
