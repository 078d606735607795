package dev.weft.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The comparisons of several workloads. A line of their file has a workload, a contender, a figure and then its value in
 * each launch, separated by spaces.
 */
final class Scoreboard {
    static final double SAVINA_TARGET = 2;

    private final Map<Workload, Comparison> comparisons = new EnumMap<>(Workload.class);

    /** Throws an {@link IllegalArgumentException} that names a line which it cannot read. */
    static Scoreboard read(Path file) throws IOException {
        Scoreboard board = new Scoreboard();
        List<String> lines = Files.readAllLines(file);
        for (int i = 0; i < lines.size(); i++) {
            try {
                board.addLine(lines.get(i).split(" ", -1));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("Line " + (i + 1) + " of " + file + ": " + e.getMessage(), e);
            }
        }
        return board;
    }

    private void addLine(String[] words) {
        if (words.length < 4) {
            throw new IllegalArgumentException("Expected a workload, a contender, a figure and at least one value");
        }
        Comparison comparison =
                comparisons.computeIfAbsent(Options.named("workload", Workload.values(), words[0]), Comparison::new);
        Contender contender = Options.named("contender", Contender.values(), words[1]);
        Figure figure = Options.named("figure", Figure.values(), words[2]);
        for (int i = 3; i < words.length; i++) {
            comparison.add(contender, Map.of(figure, Double.valueOf(words[i])));
        }
    }

    void write(Path file) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Comparison comparison : comparisons.values()) {
            for (Contender contender : comparison.contenders()) {
                comparison
                        .figures(contender)
                        .forEach((figure, samples) ->
                                lines.add(comparison.workload + " " + contender + " " + figure + " " + samples));
            }
        }
        Files.write(file, lines);
    }

    /** Replaces any comparison of the same workload. */
    void put(Comparison comparison) {
        comparisons.put(comparison.workload, comparison);
    }

    List<Comparison> comparisons() {
        return List.copyOf(comparisons.values());
    }

    /** Returns the geometric mean of the Savina workloads' ratios, if each of them has one. */
    OptionalDouble savinaMean() {
        double[] ratios = savinaRatios();
        return ratios.length < Workload.SAVINA.size()
                ? OptionalDouble.empty()
                : OptionalDouble.of(
                        Math.exp(Arrays.stream(ratios).map(Math::log).sum() / ratios.length));
    }

    Optional<String> savinaLine() {
        return savinaMean().stream()
                .mapToObj(mean -> String.format(
                        Locale.ROOT, "savina      lowest ratio %.2f  geometric mean %.2f", savinaRatios()[0], mean))
                .findAny();
    }

    private double[] savinaRatios() {
        return comparisons.values().stream()
                .filter(comparison -> Workload.SAVINA.contains(comparison.workload))
                .flatMapToDouble(comparison -> comparison.ratio().stream())
                .sorted()
                .toArray();
    }
}
