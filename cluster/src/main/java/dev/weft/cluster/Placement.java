package dev.weft.cluster;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Decides who hosts which shard. */
final class Placement {
    private Placement() {}

    /**
     * A plan in which no host has two shards more than another, reached by as few moves as can be.
     *
     * @param old the host of each shard so far, or none at all
     * @param hosts the oldest first. At least one
     */
    static List<String> next(List<String> old, List<String> hosts, int shards) {
        Map<String, Integer> room = quotas(old, hosts, shards);
        String[] plan = new String[shards];
        for (int shard = 0; shard < old.size(); shard++) {
            plan[shard] = tryTake(room, old.get(shard)) ? old.get(shard) : null;
        }
        int turn = 0;
        for (int shard = 0; shard < shards; shard++) {
            while (plan[shard] == null) {
                String host = hosts.get(turn++ % hosts.size());
                plan[shard] = tryTake(room, host) ? host : null;
            }
        }
        return List.of(plan);
    }

    /** Those that have the most keep the odd ones. */
    private static Map<String, Integer> quotas(List<String> old, List<String> hosts, int shards) {
        Map<String, Integer> held = new HashMap<>();
        old.forEach(host -> held.merge(host, 1, Integer::sum));
        List<String> byHeld = new ArrayList<>(hosts);
        byHeld.sort(Comparator.comparingInt(host -> -held.getOrDefault(host, 0)));
        Map<String, Integer> quotas = new HashMap<>();
        for (int rank = 0; rank < byHeld.size(); rank++) {
            quotas.put(byHeld.get(rank), shards / hosts.size() + (rank < shards % hosts.size() ? 1 : 0));
        }
        return quotas;
    }

    private static boolean tryTake(Map<String, Integer> room, String host) {
        return room.merge(host, -1, Integer::sum) >= 0;
    }
}
