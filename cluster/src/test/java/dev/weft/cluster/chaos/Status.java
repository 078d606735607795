package dev.weft.cluster.chaos;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.Statistics;
import dev.weft.cluster.Cluster;
import dev.weft.cluster.Member;
import java.util.stream.Collectors;

/** What a node says of itself, many times a second. */
record Status(int node, long at, boolean inTouch, String members, int size, int shards, long entities, int peers) {
    static Status of(int node, ActorSystem system, Cluster cluster) {
        long at = System.nanoTime();
        Statistics.OfCluster figures = system.statistics().clusters().get(0);
        int size = figures.members();
        int peers = cluster.node().peers().size();
        return new Status(
                node,
                at,
                cluster.isInTouch(),
                cluster.members().stream().map(Member::id).collect(Collectors.joining(" ")),
                size,
                figures.kinds().get(0).held(),
                figures.kinds().stream()
                        .mapToLong(Statistics.OfShards::entities)
                        .sum(),
                peers);
    }
}
