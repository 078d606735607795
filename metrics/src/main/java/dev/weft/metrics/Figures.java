package dev.weft.metrics;

import static dev.weft.metrics.Figure.counter;
import static dev.weft.metrics.Figure.gauge;

import dev.weft.actor.DeadLetter;
import dev.weft.actor.Statistics.OfActors;
import dev.weft.actor.Statistics.OfCluster;
import dev.weft.actor.Statistics.OfIo;
import dev.weft.actor.Statistics.OfPeer;
import dev.weft.actor.Statistics.OfScheduler;
import dev.weft.actor.Statistics.OfShards;
import io.micrometer.core.instrument.binder.BaseUnits;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The meters that are read from the statistics. */
final class Figures {
    static final Figure<OfActors> LONGEST_MAILBOX =
            gauge("weft.mailbox.longest", "The most messages in any one mailbox", OfActors::longestQueue);

    static final List<Figure<OfActors>> SYSTEM = Stream.concat(
                    Stream.of(LONGEST_MAILBOX),
                    Stream.of(DeadLetter.Reason.values()).map(Figures::deadLetters))
            .toList();

    static final List<Figure<OfActors>> ACTORS = List.of(
            gauge("weft.actor.alive", "Actors that run or wait for a restart", OfActors::alive),
            gauge("weft.actor.queued", "Messages in the actors' mailboxes", OfActors::queued),
            counter("weft.actor.messages", "Messages received", OfActors::messages),
            counter("weft.actor.crashes", "Actors that ended by throwing", OfActors::crashes),
            counter("weft.actor.restarts", "Restarts by a supervisor", OfActors::restarts),
            counter("weft.actor.pins", "Waits that held a thread", OfActors::pins),
            counter("weft.actor.stalls", "Turns that kept a carrier for too long", OfActors::stalls),
            counter("weft.actor.dead.letters", "Messages that did not arrive", each -> sum(each.deadLetters())));

    static final List<Figure<OfScheduler>> SCHEDULERS = List.of(
            gauge("weft.scheduler.strands", "Live fibers and threads", OfScheduler::strands),
            gauge("weft.scheduler.ready", "Fibers that wait for a carrier", OfScheduler::ready),
            gauge("weft.scheduler.pinned", "Fibers that hold a thread while they wait", OfScheduler::pinned),
            gauge("weft.scheduler.stuck", "Carriers that a fiber has kept for too long", OfScheduler::stuck),
            counter("weft.scheduler.messages", "Messages received by the system's actors", OfScheduler::messages),
            counter("weft.scheduler.pins", "Waits that held a thread", OfScheduler::pins),
            counter("weft.scheduler.stalls", "Turns that kept a carrier for too long", OfScheduler::stalls));

    static final List<Figure<OfIo>> IO = List.of(
            gauge("weft.io.sockets", "Open sockets", OfIo::sockets),
            counter("weft.io.events", "Times that a socket was ready", OfIo::events));

    static final List<Figure<OfPeer>> PEERS = List.of(
            gauge("weft.peer.connected", "Open connections", each -> each.connected() ? 1 : 0),
            gauge("weft.peer.queued", "What waits to be written", OfPeer::queuedBytes)
                    .in(BaseUnits.BYTES),
            counter("weft.peer.sent", "Messages and replies written", OfPeer::sent),
            counter("weft.peer.received", "Messages and replies read", OfPeer::received),
            counter("weft.peer.losses", "Connections that ended", OfPeer::losses),
            counter("weft.peer.dead.letters", "Messages not written or not read", each -> sum(each.deadLetters())));

    static final List<Figure<OfCluster>> CLUSTERS = List.of(
            gauge("weft.cluster.members", "The members that this node knows of", OfCluster::members),
            gauge("weft.cluster.in.touch", "Whether this node holds its lease", each -> each.inTouch() ? 1 : 0),
            counter("weft.cluster.lapses", "Times that this node lost its lease", OfCluster::lapses));

    static final List<Figure<OfShards>> KINDS = List.of(
            gauge("weft.cluster.shards", "Shards in the whole cluster", OfShards::shards),
            gauge("weft.cluster.shards.held", "Shards that this node has, takes or hands over", OfShards::held),
            gauge("weft.cluster.entities", "Entities on this node", OfShards::entities),
            gauge("weft.cluster.buffered", "Messages that have yet to be passed to their shards", OfShards::buffered));

    private Figures() {}

    private static Figure<OfActors> deadLetters(DeadLetter.Reason reason) {
        Figure<OfActors> figure = counter(
                "weft.dead.letters",
                "Messages that did not arrive",
                total -> total.deadLetters().getOrDefault(reason, 0L));
        return figure.tagged("reason", reason.name().toLowerCase(Locale.ROOT));
    }

    private static long sum(Map<DeadLetter.Reason, Long> letters) {
        return letters.values().stream().mapToLong(Long::longValue).sum();
    }
}
