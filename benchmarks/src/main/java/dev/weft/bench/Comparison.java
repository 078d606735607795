package dev.weft.bench;

import static dev.weft.bench.Contender.WEFT;

import dev.weft.bench.work.Work;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.StringJoiner;

/** The launches of one workload, summed up in a line. */
final class Comparison {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    final Workload workload;

    private final Map<Contender, Map<Figure, Samples>> launches = new EnumMap<>(Contender.class);
    private final Set<Contender> failed = EnumSet.noneOf(Contender.class);

    Comparison(Workload workload) {
        this.workload = workload;
    }

    void add(Contender contender, Map<Figure, Double> figures) {
        figures.forEach((figure, value) -> samples(contender, figure).add(value));
    }

    void fail(Contender contender) {
        failed.add(contender);
    }

    boolean hasFailures() {
        return !failed.isEmpty();
    }

    /** Returns the line. After a failure it has no verdict, since the best peer may be the one that is missing. */
    String line() {
        StringJoiner line = new StringJoiner("  ");
        line.add(String.format(Locale.ROOT, "%-10s  %-15s", workload, workload.unit));
        for (Contender contender : Contender.values()) {
            if (failed.contains(contender)) {
                line.add(contender + " FAILED");
            } else if (launches.containsKey(contender)) {
                line.add(contender + " " + (workload == Workload.FAIRNESS ? delays() : score(contender)));
            }
        }
        if (!hasFailures() && launches.containsKey(WEFT)) {
            addVerdict(line);
        }
        return line.toString();
    }

    private void addVerdict(StringJoiner line) {
        if (workload == Workload.FAIRNESS) {
            double worst = Math.max(median(WEFT, Figure.MESSAGE_P99), median(WEFT, Figure.TIMER_P99));
            line.add("worst p99 (target 10) " + rounded(worst));
            return;
        }
        allocation().ifPresent(bytes -> line.add("weft bytes/message " + bytes));
        ratio().ifPresent(ratio -> line.add(
                String.format(Locale.ROOT, "ratio %.2f", ratio) + (workload.takesTurns() ? spread(ratios()) : "")));
        if (workload == Workload.IDLE) {
            line.add("weft bytes " + Math.round(median(WEFT, Figure.SCORE)));
        }
    }

    /** Returns Weft's bytes for each message, in the workloads that should allocate nothing. */
    Optional<String> allocation() {
        return launches.containsKey(WEFT) && (workload == Workload.FANIN_RING || workload.work instanceof Work.Events)
                ? Optional.of(String.format(Locale.ROOT, "%.2f", median(WEFT, Figure.ALLOCATED)))
                : Optional.empty();
    }

    /** Returns how many times better Weft is than the best peer, if both ran and nobody failed. */
    OptionalDouble ratio() {
        if (hasFailures() || !launches.containsKey(WEFT) || launches.size() == 1) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(
                workload.takesTurns()
                        ? ratios().median()
                        : workload.advantage(
                                median(WEFT, Figure.SCORE), bestPeer().median()));
    }

    /** Where there is a {@link #ratio}, returns that of each of Weft's launches. */
    Samples ratios() {
        Samples scores = samples(WEFT, Figure.SCORE);
        Samples peer = bestPeer();
        return workload.takesTurns() ? scores.over(peer) : scores.map(own -> workload.advantage(own, peer.median()));
    }

    /** Returns the ratio to reach, if there is one. */
    OptionalDouble target() {
        return workload == Workload.IDLE && ratio().isPresent()
                ? OptionalDouble.of(workload.advantage(
                        Workload.IDLE_TARGET_BYTES, bestPeer().median()))
                : workload.target();
    }

    private Samples bestPeer() {
        return launches.keySet().stream()
                .filter(contender -> contender != WEFT)
                .map(peer -> samples(peer, Figure.SCORE))
                .max(Comparator.comparingDouble(scores -> workload.advantage(scores.median(), 1)))
                .orElseThrow();
    }

    Set<Contender> contenders() {
        return launches.keySet();
    }

    Map<Figure, Samples> figures(Contender contender) {
        return launches.computeIfAbsent(contender, absent -> new EnumMap<>(Figure.class));
    }

    String score(Contender contender) {
        Samples scores = samples(contender, Figure.SCORE);
        String score = rounded(scores.median()) + spread(scores);
        return workload != Workload.ECHO
                ? score
                : "%s p50 %s p99 %s ms"
                        .formatted(
                                score,
                                rounded(median(contender, Figure.MESSAGE_P50)),
                                rounded(median(contender, Figure.MESSAGE_P99)));
    }

    private static String spread(Samples samples) {
        return samples.count() > 1 ? " (+-" + Math.round(100 * samples.spread()) + "%)" : "";
    }

    String delays() {
        return "message p50 %s p99 %s, timer p50 %s p99 %s"
                .formatted(
                        rounded(median(WEFT, Figure.MESSAGE_P50)),
                        rounded(median(WEFT, Figure.MESSAGE_P99)),
                        rounded(median(WEFT, Figure.TIMER_P50)),
                        rounded(median(WEFT, Figure.TIMER_P99)));
    }

    private double median(Contender contender, Figure figure) {
        return samples(contender, figure).median();
    }

    private Samples samples(Contender contender, Figure figure) {
        return figures(contender).computeIfAbsent(figure, absent -> new Samples());
    }

    private static String rounded(double value) {
        return BigDecimal.valueOf(value).round(THREE_DIGITS).toPlainString();
    }
}
