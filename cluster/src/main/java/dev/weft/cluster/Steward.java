package dev.weft.cluster;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.cluster.ClusterException.Reason;
import dev.weft.cluster.Keeper.Stored;
import dev.weft.cluster.Station.Poke;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.zookeeper.Watcher;

/**
 * Keeps a node in its cluster: follows the view, brings it up to date with the members that ZooKeeper has, and begins a new term
 * when one is over. It starts first and stops last.
 *
 * <p>It reads the view before the members, and writes only if the view is unchanged. So a view is never made from a list of
 * members older than its predecessor's.
 */
final class Steward extends BasicActor<Poke, Void> implements Infrastructure {
    /** For each older member, before writing a view. So one write is usual, and no one member is waited for. */
    private static final Duration DEFERENCE = Duration.ofMillis(25);

    private static final Duration BETWEEN_JOINS = Duration.ofSeconds(1);

    private final Station station;
    private final Watcher watcher = event -> Station.poke(self());
    private long adoptedAt;

    Steward(Station station) {
        super(Station.pokesOnly());
        this.station = station;
    }

    @Override
    protected Void doRun() throws InterruptedException {
        station.follow(self());
        while (true) {
            Term term = station.term();
            adoptedAt = 0; // the ensemble may be another
            try {
                while (true) {
                    refresh(term);
                    receive();
                }
            } catch (ClusterException over) {
                term.end(over);
                station.seated.completeExceptionally(over);
                station.lapses.increment();
                station.warn(
                        "lapse", () -> "This node has stopped its singletons and shards, since it is " + why(over));
            }
            term.close();
            rejoin();
        }
    }

    private static String why(ClusterException over) {
        return over.reason() == Reason.UNREACHABLE ? "" + over.getMessage() : "no member: " + over.getMessage();
    }

    @Override
    protected void onStop(ExitReason reason) {
        station.term().close();
    }

    private void rejoin() throws InterruptedException {
        while (true) {
            Term term = station.newTerm();
            try {
                if (!station.leaving) { // read after the term is set, so that the landlord ends it if this does not
                    term.enter();
                    station.poke();
                    return;
                }
            } catch (ClusterException failed) {
                station.warn("rejoin", () -> "This node cannot join again yet: " + failed.getMessage());
            }
            term.close();
            tryReceive();
            receive(BETWEEN_JOINS);
        }
    }

    private void refresh(Term term) throws ClusterException, InterruptedException {
        for (boolean deferred = false; ; deferred = true) {
            Stored stored = term.keeper.read(station.layout.view, watcher);
            List<String> entries = term.keeper.children(station.layout.members, watcher);
            if (stored == null || entries == null) {
                throw new ClusterException(Reason.INCOMPATIBLE, station.layout.root + " has been deleted", null);
            }
            if (!entries.contains(term.seat.id())) {
                throw new ClusterException(Reason.UNREACHABLE, "no longer a member: its entry was deleted", null);
            }
            View view = adopt(stored, term);
            List<Seat> present = seats(term, view, entries);
            if (present.equals(view.seats())) {
                return;
            } else if (!deferred) {
                defer(present.stream()
                        .takeWhile(seat -> !seat.id().equals(term.seat.id()))
                        .count());
            } else {
                term.keeper.replace(
                        station.layout.view, stored, view.with(present).toText());
            }
        }
    }

    private void defer(long elders) throws InterruptedException {
        tryReceive();
        receive(DEFERENCE.multipliedBy(elders));
    }

    private View adopt(Stored stored, Term term) throws ClusterException {
        if (stored.stat().getMzxid() != adoptedAt) {
            View view;
            try {
                view = View.parse(stored.text());
            } catch (RuntimeException malformed) {
                throw unreadable(station.layout.view, malformed);
            }
            adoptedAt = stored.stat().getMzxid();
            station.membership.adopt(view);
            station.poke();
            if (view.seat(term.seat.id()) != null) {
                station.seated.complete(true);
            }
        }
        return station.membership.view();
    }

    /** The oldest first. */
    private List<Seat> seats(Term term, View view, List<String> entries) throws ClusterException, InterruptedException {
        Set<String> names = Set.copyOf(entries);
        Map<Long, Seat> newcomers = new TreeMap<>();
        for (String id : entries) {
            String path = station.layout.member(id);
            Stored entry = id.endsWith(Layout.LEAVING) || view.seat(id) != null ? null : term.keeper.read(path);
            try {
                if (entry != null) {
                    newcomers.put(entry.stat().getCzxid(), Seat.parse(entry.text()));
                }
            } catch (RuntimeException malformed) {
                throw unreadable(path, malformed);
            }
        }
        return Stream.concat(view.seats().stream(), newcomers.values().stream())
                .filter(seat -> names.contains(seat.id()))
                .map(seat -> seat.withLeaving(names.contains(seat.id() + Layout.LEAVING)))
                .toList();
    }

    private static ClusterException unreadable(String path, RuntimeException cause) {
        return new ClusterException(Reason.INCOMPATIBLE, path + " does not follow " + Layout.VERSION, cause);
    }
}
