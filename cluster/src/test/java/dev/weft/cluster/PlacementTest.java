package dev.weft.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PlacementTest {
    @Test
    void everyPlanIsEvenAndMovesTheLeastThatAnEvenOneCan() {
        Random random = new Random(1);
        for (int shards : new int[] {1, 2, 7, 128}) {
            List<String> hosts = new ArrayList<>(List.of("first"));
            List<String> plan = List.of();
            for (int change = 0; change < 500; change++) {
                hosts.removeIf(host -> random.nextInt(8) == 0);
                for (int joins = hosts.isEmpty() ? 1 : random.nextInt(3); joins > 0; joins--) {
                    hosts.add(change + "." + joins);
                }
                List<String> old = plan;
                List<String> next = Placement.next(old, hosts, shards);
                int share = shards / hosts.size();

                assertThat(hosts).containsAll(next).allMatch(host -> Collections.frequency(next, host) - share <= 1);
                assertThat(hosts).allMatch(host -> Collections.frequency(next, host) >= share);
                long mostKept = hosts.stream()
                                .mapToInt(host -> Math.min(share, Collections.frequency(old, host)))
                                .sum()
                        + Math.min(
                                shards % hosts.size(),
                                hosts.stream()
                                        .filter(host -> Collections.frequency(old, host) > share)
                                        .count());
                assertThat(IntStream.range(0, old.size())
                                .filter(shard -> old.get(shard).equals(next.get(shard)))
                                .count())
                        .isEqualTo(mostKept);
                plan = next;
            }
        }
    }
}
