package dev.weft.bench.scale;

import dev.weft.bench.Options;
import dev.weft.bench.Samples;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The program behind {@code benchmarks/run scale}: the cost of a unit at the usual size, and at ten times that. */
final class Scale {
    private static final int USUAL_RUNS = 3;

    /** Held, or its level would be forgotten. The scheduler's warnings stay on. */
    private static final List<Logger> CRASH_LOGS =
            List.of(Logger.getLogger("dev.weft.actor"), Logger.getLogger("dev.weft.supervision"));

    private Scale() {}

    public static void main(String[] args) throws Exception {
        List<Subject> subjects;
        try {
            subjects = Arrays.stream(args)
                    .map(name -> Options.named("subject", Subject.values(), name))
                    .toList();
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(2);
            return;
        }
        CRASH_LOGS.forEach(log -> log.setLevel(Level.OFF));
        for (Subject subject : subjects.isEmpty() ? List.of(Subject.values()) : subjects) {
            compare(subject);
        }
    }

    private static void compare(Subject subject) throws Exception {
        int size = subject.usualSize;
        subject.measure(size); // warms up
        Map<String, Samples> usual = new HashMap<>();
        for (int run = 0; run < USUAL_RUNS; run++) {
            subject.measure(size)
                    .forEach((step, cost) ->
                            usual.computeIfAbsent(step, absent -> new Samples()).add(cost));
        }
        System.out.printf(Locale.ROOT, "%-22s %,10d %,11d %6s%n", subject, size, 10 * size, "ratio");
        subject.measure(10 * size).forEach((step, large) -> {
            double small = Objects.requireNonNull(usual.get(step)).median();
            String ratio = small < 1 ? "" : String.format(Locale.ROOT, "%.2f", large / small);
            System.out.printf(Locale.ROOT, "  %-20s %10.1f %11.1f %6s%n", step, small, large, ratio);
        });
    }
}
