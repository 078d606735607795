package dev.weft.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;

/** Repeated measurements of one quantity. */
public final class Samples {
    private final List<Double> values = new ArrayList<>();

    public void add(double value) {
        values.add(value);
    }

    int count() {
        return values.size();
    }

    public double median() {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((count() - 1) / 2) + sorted.get(count() / 2)) / 2;
    }

    /** Returns the smallest sample that at least {@code percent} percent of the samples do not exceed. */
    public double percentile(int percent) {
        return values.stream().sorted().toList().get(Math.ceilDiv(percent * count(), 100) - 1);
    }

    /** Returns each sample divided by the other's of the same place. */
    Samples over(Samples other) {
        Samples ratios = new Samples();
        for (int i = 0; i < count(); i++) {
            ratios.add(values.get(i) / other.values.get(i));
        }
        return ratios;
    }

    Samples map(DoubleUnaryOperator function) {
        Samples mapped = new Samples();
        values.forEach(value -> mapped.add(function.applyAsDouble(value)));
        return mapped;
    }

    double least() {
        return Collections.min(values);
    }

    double most() {
        return Collections.max(values);
    }

    /** Returns half the range, as a fraction of the median. */
    double spread() {
        return (most() - least()) / 2 / median();
    }

    /** Returns the samples to five digits, separated by spaces. */
    @Override
    public String toString() {
        return values.stream()
                .map(value -> String.format(Locale.ROOT, "%.5g", value))
                .collect(Collectors.joining(" "));
    }
}
