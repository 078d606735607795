package dev.weft.bench;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The comparisons of several workloads. */
final class Scoreboard {
    private final Map<Workload, Comparison> comparisons = new EnumMap<>(Workload.class);

    void put(Workload workload, Comparison comparison) {
        comparisons.put(workload, comparison);
    }

    /** Sums up the Savina workloads, if each of them has a ratio. */
    Optional<String> savinaLine() {
        double[] ratios = Workload.SAVINA.stream()
                .filter(comparisons::containsKey)
                .flatMapToDouble(workload -> comparisons.get(workload).ratio().stream())
                .sorted()
                .toArray();
        if (ratios.length < Workload.SAVINA.size()) {
            return Optional.empty();
        }
        double mean = Math.exp(Arrays.stream(ratios).map(Math::log).sum() / ratios.length);
        return Optional.of(String.format(Locale.ROOT, "savina      lowest ratio %.2f  geometric mean %.2f", ratios[0], mean));
    }
}
