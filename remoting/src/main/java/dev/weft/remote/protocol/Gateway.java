package dev.weft.remote.protocol;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.internal.Inlet;
import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.SenderLine.Place;
import java.time.Duration;

/** One recipient's share of a session, as a queue with an overflow policy, for a sender that found no room. */
record Gateway(Session session, RemoteRoute to) implements Inlet {
    /** A node that is known to be out of reach must not hold up its senders, unless a gap would escape a watcher. */
    @Override
    public OverflowPolicy policy() {
        if (session.isDoubtful() && session.watches.isEmpty() && session.links.isEmpty()) {
            return OverflowPolicy.DROP;
        }
        return to.backoffNanos > 0 ? OverflowPolicy.BACKOFF : OverflowPolicy.BLOCK;
    }

    @Override
    public Duration backoffTime() {
        return Duration.ofNanos(to.backoffNanos);
    }

    @Override
    public Offer offer(Object parcel, long bits) {
        return session.outbox.offer((Parcel) parcel);
    }

    @Override
    public boolean displaceOldest() {
        return false;
    }

    @Override
    public void refuse(Object parcel, Offer offer) {
        session.lose((Parcel) parcel, offer);
    }

    @Override
    public Offer joinLine(Place place) {
        return session.outbox.joinLine(to.id.number(), place);
    }

    @Override
    public void leaveLine(Place place) {
        session.outbox.leaveLine(to.id.number(), place);
    }

    @Override
    public String toString() {
        return "the way to " + to;
    }
}
