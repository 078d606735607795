package dev.weft.remote.protocol;

import dev.weft.actor.Statistics;
import dev.weft.actor.internal.LetterCounts;
import dev.weft.remote.NodeAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** A node's totals for each address that it has had a session with. Guarded by its lock. */
final class Traffic {
    /** Past this, addresses with no session are forgotten, the longest unused first. Clients come from ever new ports. */
    private static final int MOST_PEERS = 1_000;

    /** Safe to share. */
    static final class Totals {
        final LongAdder sent = new LongAdder();
        final LongAdder received = new LongAdder();
        final LongAdder losses = new LongAdder();
        final LetterCounts deadLetters = new LetterCounts();

        private int sessions;
    }

    private final Map<NodeAddress, Totals> byAddress = new LinkedHashMap<>(16, 0.75f, true);

    /** For a new session, which owes a {@link #release}. */
    synchronized Totals acquire(NodeAddress peer) {
        Totals totals = byAddress.computeIfAbsent(peer, absent -> new Totals());
        totals.sessions++;
        for (var oldest = byAddress.values().iterator(); byAddress.size() > MOST_PEERS && oldest.hasNext(); ) {
            if (oldest.next().sessions == 0) {
                oldest.remove();
            }
        }
        return totals;
    }

    synchronized void release(Totals totals) {
        totals.sessions--;
    }

    List<Statistics.OfPeer> read(List<Session> sessions) {
        Map<NodeAddress, Long> queued = new LinkedHashMap<>();
        sessions.forEach(session -> queued.merge(session.peer.address(), session.outbox.queuedBytes(), Long::sum));
        List<NodeAddress> connected = sessions.stream()
                .filter(Session::isOpen)
                .map(session -> session.peer.address())
                .toList();
        synchronized (this) {
            return byAddress.entrySet().stream()
                    .map(each -> new Statistics.OfPeer(
                            each.getKey().toString(),
                            connected.contains(each.getKey()),
                            queued.getOrDefault(each.getKey(), 0L),
                            each.getValue().sent.sum(),
                            each.getValue().received.sum(),
                            each.getValue().losses.sum(),
                            each.getValue().deadLetters.read()))
                    .toList();
        }
    }
}
