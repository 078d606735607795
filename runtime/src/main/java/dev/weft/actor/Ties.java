package dev.weft.actor;

import dev.weft.actor.internal.Life;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Latch;
import dev.weft.fiber.internal.Log;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the end of an incarnation must undo or tell. Guarded by its own lock, under which nothing is sent.
 * Only {@link Links} holds two such locks. The collections keep insertion order, so no order depends on a hash.
 */
final class Ties implements Life {
    /** This incarnation's half of a link. */
    record Link(Incarnation<?> peer, boolean failureOnly) {}

    final Latch endLatch = new Latch("the end of an actor");

    private final Incarnation<?> owner;

    /** The watches on the owner and those by it, and its links with actors in other JVMs. */
    private final Set<Observer> watches = new LinkedHashSet<>(4);

    private final Map<ActorRef<?>, Link> links = new LinkedHashMap<>(4);
    private final List<String> names = new ArrayList<>(0);

    /** How many messages the owner had received when it took its first name. */
    private volatile long receivedUnnamed;

    private final Collection<Reply<?>> owed = new ArrayDeque<>(0);
    private int pruneOwedAt = 8;

    /** The link notices in the mailbox that the owner has not received, so that {@code unlink} can withdraw them. */
    private final Map<ActorRef<?>, List<Notice>> linkNotices = new LinkedHashMap<>(4);

    private volatile boolean hasLinkNotices;
    private @Nullable Timers timers;
    private volatile @Nullable OwnedSockets sockets;
    private Scheduler.@Nullable Timer graceTimer;

    Ties(Incarnation<?> owner) {
        this.owner = owner;
    }

    synchronized void register(String name) {
        if (owner.isEnding()) {
            throw new IllegalStateException(owner + " has ended, so it cannot take the name " + Log.quote(name));
        }
        LocalRef<?> holder = owner.ref.system.names.putIfAbsent(name, owner.ref);
        if (holder == null) {
            if (names.isEmpty()) {
                receivedUnnamed = owner.received();
            }
            names.add(name);
        } else if (holder != owner.ref) {
            throw new IllegalStateException("the name " + Log.quote(name) + " is already in use by " + holder);
        }
    }

    synchronized List<String> names() {
        return List.copyOf(names);
    }

    long receivedUnnamed() {
        return receivedUnnamed;
    }

    synchronized Timers timers() {
        if (timers == null) {
            timers = new Timers(owner);
        }
        return timers;
    }

    synchronized OwnedSockets sockets() {
        OwnedSockets owned = sockets;
        if (owned == null) {
            owned = new OwnedSockets(owner);
            sockets = owned;
        }
        return owned;
    }

    synchronized void keepUntilEnd(Scheduler.Timer timer) {
        graceTimer = timer;
        if (owner.isEnding()) {
            timer.cancel();
        }
    }

    /** Remembers a request that must fail if the owner ends first. */
    synchronized void owe(Reply<?> reply) {
        if (owed.size() >= pruneOwedAt) {
            owed.removeIf(Reply::isReady);
            pruneOwedAt = 8 + 2 * owed.size();
        }
        owed.add(reply);
    }

    @Override
    public ActorRef<?> ref() {
        return owner.ref;
    }

    @Override
    public synchronized boolean tryAdd(Observer watch) {
        if (owner.hasEnded()) {
            return false;
        }
        watches.add(watch);
        return true;
    }

    @Override
    public synchronized void remove(Observer watch) {
        watches.remove(watch);
    }

    synchronized @Nullable Link linkWith(ActorRef<?> peer) {
        return links.get(peer);
    }

    synchronized void addLink(Link link) {
        links.put(link.peer().ref, link);
    }

    /** Removes the link with that very incarnation, and gives it if there was one. */
    synchronized @Nullable Link removeLink(Incarnation<?> peer) {
        Link link = links.get(peer.ref);
        return link != null && link.peer() == peer ? links.remove(peer.ref) : null;
    }

    /** Makes a link notice, which the caller must send. */
    synchronized Notice newLinkNotice(ActorRef<?> peer, ExitReason reason) {
        Notice notice = new Notice(owner, peer, reason, null);
        linkNotices.computeIfAbsent(peer, unused -> new ArrayList<>(1)).add(notice);
        hasLinkNotices = true;
        return notice;
    }

    @Override
    public Runnable prepareLinkNotice(ActorRef<?> peer, ExitReason reason) {
        return newLinkNotice(peer, reason)::send;
    }

    synchronized void forgetLinkNotice(Notice notice) {
        linkNotices.computeIfPresent(notice.exit.actor(), (peer, notices) -> {
            notices.remove(notice);
            return notices.isEmpty() ? null : notices;
        });
        hasLinkNotices = !linkNotices.isEmpty();
    }

    synchronized void withdrawLinkNotices(ActorRef<?> peer) {
        List<Notice> notices = linkNotices.remove(peer);
        if (notices != null) {
            notices.forEach(notice -> notice.unlinked = true);
        }
        hasLinkNotices = !linkNotices.isEmpty();
    }

    boolean hasLinkNotices() {
        return hasLinkNotices;
    }

    /** The first step of the end, before anyone can hear of it. */
    synchronized void freeNamesAndTimers() {
        for (String name : names) {
            owner.ref.system.names.remove(name, owner.ref);
        }
        if (timers != null) {
            timers.cancelAll();
        }
        if (graceTimer != null) {
            graceTimer.cancel();
        }
    }

    void closeSockets() {
        OwnedSockets owned = sockets;
        if (owned != null) {
            owned.closeAll();
        }
    }

    /**
     * Tells one more of the end, and is false if none was left. Asks fail first, so that an asker that is also linked
     * learns the fate of its request.
     */
    boolean tryTellNext(ExitReason reason) {
        Object next = takeNextToTell();
        if (next instanceof Reply<?> reply) {
            reply.failIfReceived(Exits.causeOf(reason));
        } else if (next instanceof Observer watch) {
            watch.onEndOf(this, reason);
        } else if (next instanceof Link link) {
            Links.deliver(link.peer(), owner, reason);
        }
        return next != null;
    }

    private synchronized @Nullable Object takeNextToTell() {
        Collection<?> left = !owed.isEmpty() ? owed : !watches.isEmpty() ? watches : links.values();
        if (left.isEmpty()) {
            linkNotices.clear();
            return null;
        }
        Iterator<?> oldestFirst = left.iterator();
        Object oldest = oldestFirst.next();
        oldestFirst.remove();
        return oldest;
    }
}
