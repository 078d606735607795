package dev.weft.cluster.chaos;

import static dev.weft.cluster.chaos.Event.all;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.weft.cluster.chaos.Event.Accepted;
import dev.weft.cluster.chaos.Event.Answered;
import dev.weft.cluster.chaos.Event.Began;
import dev.weft.cluster.chaos.Event.Calm;
import dev.weft.cluster.chaos.Event.Ended;
import dev.weft.cluster.chaos.Event.Failed;
import dev.weft.cluster.chaos.Event.Killed;
import dev.weft.cluster.chaos.Event.Leaving;
import dev.weft.cluster.chaos.Event.Life;
import dev.weft.cluster.chaos.Event.Paused;
import dev.weft.cluster.chaos.Event.Refused;
import dev.weft.cluster.chaos.Event.Sent;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The figures of a run. */
record Summary(List<Event> history) {
    /** From the start of each planned move's {@code close()}. */
    List<Long> gracefulMillis() {
        List<Calm> calms = Delivery.undisturbed(history);
        return all(Leaving.class, history)
                .filter(leaving -> calms.stream().anyMatch(calm -> calm.part().holds(leaving.at())))
                .flatMap(leaving -> handOver(leaving.node(), leaving.at()))
                .sorted()
                .toList();
    }

    List<Long> crashMillis() {
        return all(Killed.class, history)
                .flatMap(killed -> handOver(killed.node(), killed.span().from()))
                .sorted()
                .toList();
    }

    /** Until each key that the node had at a time has answered an ask from another node. Empty if one never has. */
    private Stream<Long> handOver(int node, long from) {
        Set<Life> ended = all(Ended.class, history)
                .filter(end -> end.at() < from)
                .map(Ended::life)
                .collect(toSet());
        Set<Integer> keys = all(Began.class, history)
                .map(Began::life)
                .filter(life -> life.node() == node && !ended.contains(life))
                .map(Life::key)
                .collect(toSet());
        Iterator<Answered> answers = all(Answered.class, history)
                .filter(answered ->
                        answered.span().to() > from && answered.receipt().life().node() != node)
                .iterator();
        while (answers.hasNext()) {
            Answered answered = answers.next();
            if (keys.remove(answered.stamp().key()) && keys.isEmpty()) {
                return Stream.of(TimeUnit.NANOSECONDS.toMillis(answered.span().to() - from));
            }
        }
        return Stream.empty();
    }

    private long count(Class<? extends Event> type) {
        return all(type, history).count();
    }

    String text() {
        return """
                messages: %d
                asks: %d answered, and failed %s
                owners: %d, and %d pauses of their JVMs
                store: %d accepted, %d refused
                planned moves: %d, of which %d undisturbed
                graceful hand-overs, ms: %s
                hand-overs after a crash, ms, with a lease of %d: %s
                """.formatted(
                        count(Sent.class),
                        count(Answered.class),
                        all(Failed.class, history).collect(groupingBy(Failed::reason, TreeMap::new, counting())),
                        count(Began.class),
                        count(Paused.class),
                        count(Accepted.class),
                        count(Refused.class),
                        count(Calm.class),
                        Delivery.undisturbed(history).size(),
                        gracefulMillis(),
                        NodeMain.LEASE.toMillis(),
                        crashMillis());
    }
}
