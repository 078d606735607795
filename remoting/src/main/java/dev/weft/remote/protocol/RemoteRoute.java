package dev.weft.remote.protocol;

import dev.weft.actor.ActorRef;
import dev.weft.actor.internal.Ask;
import dev.weft.actor.internal.Life;
import dev.weft.actor.internal.Route;
import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.Overflow;
import org.jspecify.annotations.Nullable;

/** The way to one actor of another node, over whichever session that node has at the time. */
final class RemoteRoute implements Route {
    final NodeId home;
    final ActorId id;

    /** How long a sender waits for credit, if the actor's mailbox has the policy BACKOFF. Otherwise 0. */
    final long backoffNanos;

    final ActorRef<?> ref;

    private final Switchboard node;
    private volatile @Nullable Session latest;

    RemoteRoute(Switchboard node, NodeId home, ActorId id, long backoffNanos) {
        this.node = node;
        this.home = home;
        this.id = id;
        this.backoffNanos = backoffNanos;
        ref = node.host.refFor(this);
    }

    private Session session() {
        Session session = latest;
        if (session == null || session.isClosed()) {
            session = node.sessionWith(home);
            latest = session;
        }
        return session;
    }

    @Override
    public boolean send(Object message, @Nullable Ask<?> ask, long deadline) throws InterruptedException {
        Session session = session();
        Parcel parcel = node.packer.message(session, this, message, ask, false);
        if (session.outbox.offer(parcel) == Offer.ACCEPTED) {
            return true;
        } else if (node.transport.isCalledOnLoop()) {
            session.post(parcel); // as for a dead-letter listener. Only the loop could read the credit
            return true;
        }
        boolean settled = false;
        try {
            settled = Overflow.send(new Gateway(session, this), parcel, 0, deadline);
            return settled;
        } finally {
            if (!settled) {
                session.asks.forget(parcel);
            }
        }
    }

    @Override
    public boolean trySend(Object message) {
        Session session = session();
        Parcel parcel = node.packer.message(session, this, message, null, true);
        if (session.outbox.offer(parcel) == Offer.ACCEPTED) {
            return true;
        }
        session.asks.forget(parcel);
        return false;
    }

    @Override
    public void post(Object message, @Nullable Ask<?> ask) {
        Session session = session();
        session.post(node.packer.message(session, this, message, ask, false));
    }

    @Override
    public void stop() {
        session().outbox.signalBehind(id.number(), Frame.STOP.of(id::write));
    }

    @Override
    public void kill() {
        session().outbox.signal(Frame.KILL.of(id::write));
    }

    @Override
    public Undo watch(ActorRef<?> watcher, Ending onEnd) {
        return session()
                .watches
                .watch(id, node.refs.exports.export(watcher, null).number(), onEnd);
    }

    @Override
    public void link(Life self, boolean failureOnly) {
        session().links.link(self, this, failureOnly);
    }

    @Override
    public void unlink(Life self) {
        node.unfinishedSessions(home).forEach(session -> session.links.unlink(self, this));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RemoteRoute route && id.equals(route.id) && home.equals(route.home);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(31 * home.incarnation() + id.number());
    }

    @Override
    public String toString() {
        return id.equals(ActorId.NODE) ? home.toString() : "actor " + id + " on " + home;
    }
}
