package dev.weft.remote.protocol;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ExitReason;
import dev.weft.actor.internal.Life;
import dev.weft.remote.Power;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The links across a session.
 *
 * <p>Each call of {@code link} gets an id, since the caller cannot know which incarnation it will reach, or whether the
 * other is linking or unlinking at that moment. A {@link Bond} holds the ids between one local incarnation and one remote
 * ref. An end names all the ids of its bond in one frame, and that makes one notice. A repeated link names its
 * predecessor, which the peer retires if both have reached the same incarnation.
 *
 * <p>Our ids are positive and the peer's negative, so each side negates what it reads. Guarded by this object's lock,
 * which is taken before an actor's ties' and the outbox's. A notice is made under it, so that an unlink either prevents or
 * withdraws that, and is sent outside it.
 */
final class Links {
    private record Pair(Life local, RemoteRoute peer) {}

    private final Session session;
    private final Map<Pair, Bond> bonds = new LinkedHashMap<>();
    private final Map<Long, Bond> byId = new LinkedHashMap<>();
    private long lastId;
    private boolean closed;

    Links(Session session) {
        this.session = session;
    }

    void link(Life self, RemoteRoute peer, boolean failureOnly) {
        synchronized (this) {
            if (!closed) {
                Bond bond = bonds.computeIfAbsent(new Pair(self, peer), Bond::new);
                long previous = bond.ids.contains(bond.latestOfOurs) ? bond.latestOfOurs : 0;
                bond.latestOfOurs = ++lastId;
                session.outbox.signal(Frame.LINK.of(out -> {
                    out.writeVarLong(lastId, false);
                    out.writeVarLong(previous, false);
                    out.writeBoolean(failureOnly);
                    peer.id.write(out);
                    session.node.refs.write(out, self.ref(), null);
                }));
                bond.add(lastId, failureOnly);
                return;
            }
        }
        self.prepareLinkNotice(peer.ref, Reasons.NODE_DOWN).run();
    }

    synchronized boolean isEmpty() {
        return bonds.isEmpty();
    }

    synchronized void onLink(Input in) {
        long id = -in.readVarLong(false);
        long previous = -in.readVarLong(false);
        boolean failureOnly = in.readBoolean();
        ActorId targetId = ActorId.read(in);
        ActorRef<?> linker = session.node.refs.read(in, session.peer);
        if (id >= 0 || byId.containsKey(id) || !(session.node.host.routeOf(linker) instanceof RemoteRoute peer)) {
            throw new Violation("it makes a link with an id or an actor that is not its own");
        } else if (targetId.equals(ActorId.NODE)) {
            return; // it ends with the session
        } else if (!session.node.settings.powers().contains(Power.LINK)) {
            String refusal = session.node.id + " does not let its peers link";
            sendExit(peer, List.of(id), new ExitReason.Failed(new SecurityException(refusal)));
            return;
        }
        Life.Observer probe = (ended, reason) -> {};
        Life target = session.node.host.tryObserve(session.node.refs.local(targetId), probe);
        if (target == null) {
            sendExit(peer, List.of(id), Reasons.NO_ACTOR);
            return;
        }
        target.remove(probe);
        Bond bond = bonds.computeIfAbsent(new Pair(target, peer), Bond::new);
        bond.add(id, failureOnly);
        if (previous != id && bond.ids.contains(previous)) {
            drop(previous);
            sendUnlink(List.of(previous));
        }
    }

    synchronized void unlink(Life self, RemoteRoute peer) {
        Bond bond = bonds.get(new Pair(self, peer));
        if (bond != null) {
            sendUnlink(bond.dissolve());
        }
    }

    synchronized void onUnlink(Input in) {
        readIds(in).forEach(this::drop);
    }

    void onExit(Input in) {
        List<Long> ids = readIds(in);
        end(ids, Reasons.read(in)).forEach(Runnable::run);
    }

    void close() {
        List<Runnable> notices;
        synchronized (this) {
            closed = true;
            notices = end(List.copyOf(byId.keySet()), Reasons.NODE_DOWN);
        }
        notices.forEach(Runnable::run);
    }

    private synchronized List<Runnable> end(List<Long> ids, ExitReason reason) {
        Set<Bond> ended = new LinkedHashSet<>();
        for (long id : ids) {
            Bond bond = drop(id);
            if (bond != null && !(bond.failureOnly && reason instanceof ExitReason.Normal)) {
                ended.add(bond);
            }
        }
        return ended.stream()
                .map(bond -> bond.pair.local.prepareLinkNotice(bond.pair.peer.ref, reason))
                .toList();
    }

    private @Nullable Bond drop(long id) {
        Bond bond = byId.remove(id);
        if (bond != null && bond.ids.remove(id) && bond.ids.isEmpty()) {
            bonds.remove(bond.pair);
            bond.pair.local.remove(bond);
        }
        return bond;
    }

    private void sendUnlink(List<Long> ids) {
        session.outbox.signal(Frame.UNLINK.of(out -> writeIds(out, ids)));
    }

    private void sendExit(RemoteRoute peer, List<Long> ids, ExitReason reason) {
        session.outbox.signalBehind(peer.id.number(), Frame.EXIT.of(out -> {
            writeIds(out, ids);
            Reasons.write(out, reason, session.outbox);
        }));
    }

    private static void writeIds(Output out, Collection<Long> ids) {
        out.writeVarInt(ids.size(), true);
        ids.forEach(id -> out.writeVarLong(id, false));
    }

    private static List<Long> readIds(Input in) {
        List<Long> ids = new ArrayList<>();
        for (int left = in.readVarInt(true); left > 0; left--) {
            ids.add(-in.readVarLong(false));
        }
        return ids;
    }

    private final class Bond implements Life.Observer {
        final Pair pair;
        final Set<Long> ids = new LinkedHashSet<>(4);
        long latestOfOurs;
        boolean failureOnly;

        Bond(Pair pair) {
            this.pair = pair;
        }

        void add(long id, boolean onFailureOnly) {
            failureOnly = onFailureOnly;
            ids.add(id);
            byId.put(id, this);
            if (ids.size() == 1 && !pair.local.tryAdd(this)) {
                onEndOf(pair.local, Reasons.NO_ACTOR);
            }
        }

        List<Long> dissolve() {
            List<Long> all = List.copyOf(ids);
            all.forEach(Links.this::drop);
            return all;
        }

        @Override
        public void onEndOf(Life ended, ExitReason reason) {
            synchronized (Links.this) {
                if (!ids.isEmpty()) {
                    sendExit(pair.peer, dissolve(), reason);
                }
            }
        }
    }
}
