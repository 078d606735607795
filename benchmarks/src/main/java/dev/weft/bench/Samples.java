package dev.weft.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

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

    /** Returns half the range, as a fraction of the median. */
    double spread() {
        return (Collections.max(values) - Collections.min(values)) / 2 / median();
    }
}
