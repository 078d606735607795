package dev.weft.actor;

import dev.weft.actor.Ties.Link;
import java.util.function.BooleanSupplier;

/**
 * Makes and breaks links. The two halves of a link are added and removed under both locks, so neither side can see a
 * link that the other does not. A notice is sent by whoever removes the survivor's half, so there is exactly one.
 */
final class Links {
    /** Orders two locks whose hashes are equal. */
    private static final Object TIE_BREAK = new Object();

    private Links() {}

    static void link(Incarnation<?> self, LocalRef<?> other, boolean failureOnly) {
        if (other == self.ref) {
            return;
        }
        Incarnation<?> peer = other.current();
        while (!tryLink(self, peer, failureOnly)) {
            if (peer == other.current()) {
                Incarnation<?> survivor = self.hasEnded() ? peer : self;
                LocalRef<?> ended = survivor == self ? other : self.ref;
                survivor.ties().newLinkNotice(ended, Exits.NO_ACTOR).send();
                return;
            }
            peer = other.current();
        }
    }

    private static boolean tryLink(Incarnation<?> self, Incarnation<?> peer, boolean failureOnly) {
        deliverIfEnded(self, peer.ref);
        deliverIfEnded(peer, self.ref);
        return underBothLocks(self.ties(), peer.ties(), () -> {
            if (self.hasEnded() || peer.hasEnded()) {
                return false;
            }
            self.ties().addLink(new Link(peer, failureOnly));
            peer.ties().addLink(new Link(self, failureOnly));
            return true;
        });
    }

    /** A link to an earlier incarnation may still await its notice, which a new link to that ref must not replace. */
    private static void deliverIfEnded(Incarnation<?> survivor, LocalRef<?> ref) {
        Link link = survivor.ties().linkWith(ref);
        if (link != null && (link.peer().hasEnded() || link.peer() != ref.current())) {
            deliver(survivor, link.peer(), link.peer().reason());
        }
    }

    static void unlink(Incarnation<?> self, LocalRef<?> other) {
        Link link = self.ties().linkWith(other);
        if (link != null) {
            Incarnation<?> peer = link.peer();
            underBothLocks(self.ties(), peer.ties(), () -> {
                self.ties().removeLink(peer);
                return peer.ties().removeLink(self) != null;
            });
        }
        self.ties().withdrawLinkNotices(other);
    }

    /** Tells the survivor of the end of a linked incarnation, if their link still stands. */
    static void deliver(Incarnation<?> survivor, Incarnation<?> ended, ExitReason reason) {
        Ties ties = survivor.ties();
        Notice notice;
        synchronized (ties) {
            Link link = ties.removeLink(ended);
            if (link == null || (link.failureOnly() && reason instanceof ExitReason.Normal)) {
                return;
            }
            notice = ties.newLinkNotice(ended.ref, reason);
        }
        notice.send();
    }

    /** The hashes order the locking only, which no actor can observe. */
    private static boolean underBothLocks(Ties one, Ties other, BooleanSupplier action) {
        int order = Integer.compare(System.identityHashCode(one), System.identityHashCode(other));
        Ties first = order < 0 ? one : other;
        synchronized (order == 0 ? TIE_BREAK : first) {
            synchronized (first) {
                synchronized (order < 0 ? other : one) {
                    return action.getAsBoolean();
                }
            }
        }
    }
}
