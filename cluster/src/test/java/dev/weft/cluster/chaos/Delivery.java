package dev.weft.cluster.chaos;

import static dev.weft.cluster.chaos.Event.all;
import static java.util.stream.Collectors.toSet;

import dev.weft.cluster.chaos.Event.Accepted;
import dev.weft.cluster.chaos.Event.Access;
import dev.weft.cluster.chaos.Event.Answered;
import dev.weft.cluster.chaos.Event.Calm;
import dev.weft.cluster.chaos.Event.Ended;
import dev.weft.cluster.chaos.Event.Failed;
import dev.weft.cluster.chaos.Event.Killed;
import dev.weft.cluster.chaos.Event.Paused;
import dev.weft.cluster.chaos.Event.Receipt;
import dev.weft.cluster.chaos.Event.Sent;
import dev.weft.cluster.chaos.Event.Span;
import dev.weft.cluster.chaos.Event.Stamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks what became of each message, by what the store has counted. */
final class Delivery {
    private final List<Event> history;
    private final List<String> found = new ArrayList<>();
    private final Map<Stamp, Receipt> counted = new HashMap<>();

    private Delivery(List<Event> history) {
        this.history = history;
    }

    static List<String> violations(List<Event> history) {
        Delivery delivery = new Delivery(history);
        delivery.checkOrder();
        delivery.checkAsks();
        delivery.checkPlannedMoves();
        return delivery.found;
    }

    /** The planned moves in which no lease lapsed and no JVM stood still, as a busy machine may bring about. */
    static List<Calm> undisturbed(List<Event> history) {
        List<Span> troubles = new ArrayList<>();
        all(Paused.class, history).forEach(paused -> troubles.add(paused.span()));
        all(Ended.class, history)
                .filter(ended -> !ended.leaseHeld())
                .forEach(ended -> troubles.add(new Span(ended.at(), ended.at())));
        return all(Calm.class, history)
                .filter(calm -> troubles.stream().noneMatch(calm.whole()::meets))
                .toList();
    }

    private void checkOrder() {
        Map<List<Integer>, Integer> lastNumbers = new HashMap<>();
        for (Access access : all(Accepted.class, history).map(Accepted::access).toList()) {
            Stamp stamp = access.stamp();
            if (stamp == null) {
                continue;
            }
            Integer last = lastNumbers.put(List.of(stamp.node(), stamp.key()), stamp.number());
            if (counted.put(stamp, new Receipt(access.life(), access.value())) != null) {
                found.add("counted twice: " + access);
            } else if (last != null && last > stamp.number()) {
                found.add("out of order: " + access + " after number " + last);
            }
            if (stamp.key() != access.life().key()) {
                found.add("wrong entity: " + access);
            }
        }
    }

    private void checkAsks() {
        Set<Stamp> over = new HashSet<>();
        all(Answered.class, history).forEach(answered -> {
            over.add(answered.stamp());
            if (!answered.receipt().equals(counted.get(answered.stamp()))) {
                found.add("false answer: " + answered + ", but the store has " + counted.get(answered.stamp()));
            }
        });
        all(Failed.class, history).forEach(failed -> {
            over.add(failed.stamp());
            if (failed.reason().neverDelivered() && counted.containsKey(failed.stamp())) {
                found.add("false cause: " + failed + ", but the store has " + counted.get(failed.stamp()));
            }
        });
        Set<Integer> killed = all(Killed.class, history).map(Killed::node).collect(toSet());
        all(Sent.class, history)
                .filter(sent -> sent.asks() && !over.contains(sent.stamp()))
                .filter(sent -> !killed.contains(sent.stamp().node()))
                .forEach(sent -> found.add("ask left open: " + sent));
    }

    private void checkPlannedMoves() {
        List<Calm> calms = undisturbed(history);
        all(Sent.class, history)
                .filter(sent -> !counted.containsKey(sent.stamp()))
                .filter(sent -> calms.stream().anyMatch(calm -> calm.part().holds(sent.at())))
                .forEach(sent -> found.add("lost in a planned move: " + sent));
        if (calms.isEmpty() && all(Calm.class, history).findAny().isPresent()) {
            found.add("nothing proved: a lease lapsed, or a JVM stood still, in every planned move");
        }
    }
}
