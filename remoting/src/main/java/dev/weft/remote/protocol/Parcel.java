package dev.weft.remote.protocol;

import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.Ask;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame on its way to the wire, with what must be told if it does not get there. */
final class Parcel {
    enum Kind {
        /** Takes credit. */
        MESSAGE,
        REPLY,
        SIGNAL
    }

    /** A reply slot that travels in a frame. */
    record Slot(long id, ReplyTo<?> replyTo) {}

    final Kind kind;
    final byte[] frame;
    final @Nullable Object content;
    final @Nullable RemoteRoute recipient;
    final @Nullable Ask<?> ask;
    final List<Slot> slots;

    /** Whether it counts against the bound on what stands in line with no sender waiting. Guarded by the outbox. */
    boolean deferred;

    Parcel(
            Kind kind,
            byte[] frame,
            @Nullable Object content,
            @Nullable RemoteRoute recipient,
            @Nullable Ask<?> ask,
            List<Slot> slots) {
        this.kind = kind;
        this.frame = frame;
        this.content = content;
        this.recipient = recipient;
        this.ask = ask;
        this.slots = slots;
    }

    static Parcel signal(byte[] frame) {
        return new Parcel(Kind.SIGNAL, frame, null, null, null, List.of());
    }

    /** The number of its recipient, or for a reply that of the node. */
    long lane() {
        return recipient == null ? 0 : recipient.id.number();
    }

    int cost() {
        return frame.length + Limits.COST_OF_QUEUEING;
    }
}
