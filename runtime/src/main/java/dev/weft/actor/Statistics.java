package dev.weft.actor;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The figures of a system, read while it runs. They are exact when it is at rest. A total never falls from one reading to
 * the next, though a closed scheduler and a forgotten peer drop out. Immutable.
 *
 * <p>The parts are records so that JMX can show them. Later versions may add components to them, so read them by their
 * accessors: their constructors and record patterns are not API.
 */
public sealed interface Statistics permits Reading.Result {
    /** Those of all its actors, under the system's name. */
    OfActors total();

    /**
     * Those of each name, in alphabetical order. A supervised actor's name is its path, with a star for the key of a child
     * that was added later. Another's is the one that it was made with or else registered. Actors that share a name are
     * summed. Names past the first 1,000, or 2,000 for paths, count only in the total.
     */
    List<OfActors> named();

    /** Those of one name. */
    default Optional<OfActors> named(String name) {
        return named().stream().filter(each -> each.name().equals(name)).findFirst();
    }

    List<OfScheduler> schedulers();

    List<OfIo> io();

    /** The other nodes that the system's nodes have dealt with. */
    List<OfPeer> peers();

    List<OfCluster> clusters();

    /**
     * A set of actors. The first three figures are the present, and the rest are totals.
     *
     * @param alive those that wait for a restart included
     * @param queued the messages in their mailboxes
     * @param longestQueue the most in any one of them
     * @param messages received
     * @param stalls turns in which one kept its carrier for longer than {@code stuckWarning}
     * @param deadLetters meant for them, with every reason as a key
     */
    record OfActors(
            String name,
            long alive,
            long queued,
            int longestQueue,
            long messages,
            long crashes,
            long restarts,
            long pins,
            long stalls,
            Map<DeadLetter.Reason, Long> deadLetters) {}

    /**
     * A scheduler or agent dispatcher that the system's actors run on. All but {@code messages} covers its other strands too.
     *
     * @param ready fibers that wait for a carrier now
     * @param pinned fibers that hold a thread while they wait, now
     * @param stuck carriers that a fiber has kept for longer than {@code stuckWarning}, now
     * @param messages received on it by this system's actors, in total
     */
    record OfScheduler(
            String name, long strands, long ready, long pinned, long stuck, long messages, long pins, long stalls) {}

    /**
     * An I/O dispatcher that has been started.
     *
     * @param sockets open now
     * @param events how often a socket was ready, in total
     */
    record OfIo(int index, int sockets, long events) {}

    /**
     * Another node, by its advertised address.
     *
     * @param queuedBytes what waits to be written to it now
     * @param sent messages and replies written, in total, as are the rest
     * @param losses connections that ended
     * @param deadLetters what could not be written to it or read from it, with every reason as a key
     */
    record OfPeer(
            String address,
            boolean connected,
            long queuedBytes,
            long sent,
            long received,
            long losses,
            Map<DeadLetter.Reason, Long> deadLetters) {}

    /**
     * A cluster that the system has joined.
     *
     * @param member this node's present id
     * @param inTouch whether it holds its lease
     * @param lapses how often it has lost that, in total
     */
    record OfCluster(String name, String member, boolean inTouch, int members, long lapses, List<OfShards> kinds) {}

    /**
     * A kind of entity, or a singleton, as it is now.
     *
     * @param shards in the whole cluster
     * @param held those that this node has, or is taking or handing over
     * @param entities on this node
     * @param buffered messages that this node has yet to pass to their shards
     */
    record OfShards(String name, int shards, int held, long entities, long buffered) {}
}
