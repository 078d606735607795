package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.cluster.Keeper.Stored;
import dev.weft.fiber.Suspendable;
import dev.weft.remote.NodeAddress;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.zookeeper.Watcher;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the ephemeral nodes that stand for this node's actors: names, and presences in groups. Each lasts while any of its
 * holders is up, and is made again in a new term.
 */
final class Registrar extends BasicActor<Object, Void> implements Infrastructure {
    /** Runs in the registrar. */
    interface Request {
        @Suspendable
        boolean runIn(Registrar registrar) throws ClusterException, InterruptedException;
    }

    private record Call(Request request, ReplyTo<Boolean> reply) {}

    private record Ended(String path, ActorRef<?> holder) {}

    private static final class Entry {
        /** With the watch on each. */
        final Map<ActorRef<?>, Object> holders = new LinkedHashMap<>();

        /** In which it was last made. */
        @Nullable
        Term term;
    }

    private enum Outcome {
        HELD,
        /** An earlier term's is still there, and will do until it goes. */
        LINGERING,
        TAKEN
    }

    private final Station station;
    private final String signature;
    private final Map<String, Entry> entries = new HashMap<>();
    private final Watcher watcher = event -> Station.poke(self());

    Registrar(Station station) {
        this.station = station;
        signature = station.instance + " " + station.node.address();
    }

    static NodeAddress addressIn(String signature) {
        return NodeAddress.parse(signature.substring(signature.indexOf(' ') + 1));
    }

    /** The lease bounds each request, so this needs no timeout. */
    static boolean call(ActorRef<Object> registrar, Request request) throws ClusterException {
        try {
            return registrar.<Boolean>ask(reply -> new Call(request, reply), ChronoUnit.FOREVER.getDuration());
        } catch (AskException failed) {
            if (failed.getCause() instanceof ClusterException cause) {
                throw cause.copy();
            }
            throw new ClusterException(ClusterException.Reason.UNREACHABLE, "this node has left its cluster", failed);
        }
    }

    @Override
    protected Void doRun() throws InterruptedException {
        station.follow(self());
        while (true) {
            Object message = receive();
            try {
                if (message instanceof Call call) {
                    call.reply.send(call.request.runIn(this));
                } else if (message instanceof Ended ended) {
                    onEnded(ended.path, ended.holder);
                } else if (station.term().isLive()) {
                    renewAll(station.term());
                }
            } catch (ClusterException failed) {
                if (message instanceof Call call) {
                    call.reply.fail(failed);
                }
            }
        }
    }

    /** Registers a name, and exposes its actor under the path. False if another actor has it. */
    <M> boolean name(String path, ActorRef<? super M> holder, Class<M> type)
            throws ClusterException, InterruptedException {
        for (ActorRef<?> present : station.holders.getOrDefault(path, List.of())) {
            if (!station.host.isDown(present)) {
                return present.equals(holder);
            }
            drop(path, present);
        }
        station.node.expose(path, holder, type);
        try {
            return add(path, holder);
        } finally {
            if (!entries.containsKey(path)) {
                station.node.hide(path);
            }
        }
    }

    /** False if another node has the entry. */
    boolean add(String path, ActorRef<?> holder) throws ClusterException, InterruptedException {
        Entry entry = entries.getOrDefault(path, new Entry());
        if (entry.holders.isEmpty() && make(path, entry, station.term().checked()) == Outcome.TAKEN) {
            return false;
        }
        entries.put(path, entry);
        if (!entry.holders.containsKey(holder)) {
            follow(path, entry, holder);
            station.holders.put(path, List.copyOf(entry.holders.keySet()));
        }
        return true;
    }

    /** False if it was no holder. */
    boolean drop(String path, ActorRef<?> holder) throws InterruptedException {
        Entry entry = entries.get(path);
        Object watch = entry == null ? null : entry.holders.remove(holder);
        if (entry == null || watch == null) {
            return false;
        }
        unwatch(holder, watch);
        station.holders.put(path, List.copyOf(entry.holders.keySet()));
        if (entry.holders.isEmpty()) {
            forget(path, entry);
        }
        return true;
    }

    boolean dropAll(String path) throws InterruptedException {
        List<ActorRef<?>> holders = station.holders.getOrDefault(path, List.of());
        for (ActorRef<?> holder : holders) {
            drop(path, holder);
        }
        return !holders.isEmpty();
    }

    private void follow(String path, Entry entry, ActorRef<?> holder) {
        entry.holders.put(holder, watch(holder, exit -> new Ended(path, holder)));
    }

    /** A supervised actor's ref, and so its entry, outlives a restart. */
    private void onEnded(String path, ActorRef<?> holder) throws InterruptedException {
        if (station.host.isDown(holder)) {
            drop(path, holder);
        } else {
            follow(path, Objects.requireNonNull(entries.get(path)), holder);
        }
    }

    private void forget(String path, Entry entry) throws InterruptedException {
        entries.remove(path);
        station.holders.remove(path);
        station.node.hide(path);
        Term term = entry.term;
        try {
            if (term != null) {
                term.keeper.deleteOwn(path, term.session());
            }
        } catch (ClusterException failed) {
            term.end(failed); // and the entry goes with the session
        }
    }

    private void renewAll(Term term) throws ClusterException, InterruptedException {
        for (Map.Entry<String, Entry> each : List.copyOf(entries.entrySet())) {
            if (each.getValue().term != term && make(each.getKey(), each.getValue(), term) == Outcome.TAKEN) {
                station.warn("name", () -> "Another node took " + each.getKey() + " while this one was out of touch");
                dropAll(each.getKey());
            }
        }
    }

    private Outcome make(String path, Entry entry, Term term) throws ClusterException, InterruptedException {
        while (!term.keeper.createInContainer(path, signature)) {
            Stored found = term.keeper.read(path, watcher);
            if (found != null && found.stat().getEphemeralOwner() == term.session()) {
                break;
            } else if (found != null) {
                return found.text().equals(signature) ? Outcome.LINGERING : Outcome.TAKEN;
            }
        }
        entry.term = term;
        return Outcome.HELD;
    }
}
