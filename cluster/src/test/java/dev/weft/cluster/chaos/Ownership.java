package dev.weft.cluster.chaos;

import static dev.weft.cluster.chaos.Event.all;
import static java.util.stream.Collectors.toMap;

import dev.weft.cluster.chaos.Event.Accepted;
import dev.weft.cluster.chaos.Event.Access;
import dev.weft.cluster.chaos.Event.Began;
import dev.weft.cluster.chaos.Event.Ended;
import dev.weft.cluster.chaos.Event.Killed;
import dev.weft.cluster.chaos.Event.Life;
import dev.weft.cluster.chaos.Event.Paused;
import dev.weft.cluster.chaos.Event.Span;
import dev.weft.cluster.chaos.Event.Use;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that a key has one owner at a time: once as the store saw it, and once by the clock, which owes nothing to tokens. */
final class Ownership {
    private record Stay(Life life, Span span) {}

    private Ownership() {}

    static List<String> violations(List<Event> history) {
        List<String> found = new ArrayList<>();
        checkStore(history, found);
        checkLives(history, found);
        return found;
    }

    private static void checkStore(List<Event> history, List<String> found) {
        Map<Integer, Life> lastToLoad = new HashMap<>();
        Map<Integer, Long> values = new HashMap<>();
        for (Access access : all(Accepted.class, history).map(Accepted::access).toList()) {
            int key = access.life().key();
            if (access.use() == Use.LOAD) {
                lastToLoad.put(key, access.life());
                continue;
            }
            if (!access.life().equals(lastToLoad.get(key))) {
                found.add("two owners accepted: " + access + " after the load of " + lastToLoad.get(key));
            }
            long old = values.getOrDefault(key, 0L);
            if (access.value() != old + (access.use() == Use.ADD ? 1 : 0)) {
                found.add("lost update: " + access + " over " + old);
            }
            values.put(key, access.value());
        }
    }

    private static void checkLives(List<Event> history, List<String> found) {
        Map<Integer, Stay> latest = new HashMap<>();
        for (Stay next : stays(history)) {
            Stay last = latest.put(next.life.key(), next);
            if (last != null && last.span.to() > next.span.from()) {
                found.add("two owners running: " + next + " began before the end of " + last);
            }
            if (last != null
                    && next.life.token() < last.life.token() + (next.life.node() == last.life.node() ? 0 : 1)) {
                found.add("token did not grow: " + next.life + " follows " + last.life);
            }
        }
    }

    /** The earliest first. One that lies wholly in the wake of a pause is left out. */
    private static List<Stay> stays(List<Event> history) {
        List<Paused> pauses = all(Paused.class, history).toList();
        Map<Life, Long> ends = all(Ended.class, history).collect(toMap(Ended::life, ended -> endOf(ended, pauses)));
        Map<Integer, Long> deaths = all(Killed.class, history)
                .collect(toMap(Killed::node, killed -> killed.span().to()));
        return all(Began.class, history)
                .map(began -> {
                    long death = deaths.getOrDefault(began.life().node(), Long.MAX_VALUE);
                    return new Stay(began.life(), new Span(began.at(), ends.getOrDefault(began.life(), death)));
                })
                .filter(stay -> stay.span.from() <= stay.span.to())
                .sorted(Comparator.comparingLong(stay -> stay.span.from()))
                .toList();
    }

    /** A paused JVM can stop nothing. If it does so once it runs again, the life counts as ended when the pause began. */
    private static long endOf(Ended ended, List<Paused> pauses) {
        return pauses.stream()
                .filter(paused -> paused.node() == ended.life().node() && !ended.leaseHeld())
                .map(Paused::span)
                .filter(pause -> new Span(pause.from(), pause.to() + NodeMain.LEASE.toNanos() / 2).holds(ended.at()))
                .mapToLong(Span::from)
                .min()
                .orElse(ended.at());
    }
}
