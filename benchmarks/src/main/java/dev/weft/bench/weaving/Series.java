package dev.weft.bench.weaving;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** One figure from each launch. */
final class Series {
    private final List<Double> values = new ArrayList<>();

    void add(double value) {
        values.add(value);
    }

    double median() {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    /** The median, then the range. */
    String format(String number) {
        String pattern = number + " (" + number + " to " + number + ")";
        return String.format(Locale.ROOT, pattern, median(), Collections.min(values), Collections.max(values));
    }
}
