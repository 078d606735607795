package dev.weft.bench;

import static dev.weft.bench.Contender.WEFT;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/** A scoreboard in Markdown. The workloads that Pekko runs have a column for each contender. */
final class Tables {
    private static final List<Contender> COLUMNS =
            List.of(WEFT, Contender.PEKKO, Contender.PEKKO_TUNED, Contender.VT_LINKED, Contender.VT_ARRAY);

    private Tables() {}

    static String of(Scoreboard board) {
        List<String> actors = new ArrayList<>();
        List<String> others = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (Comparison comparison : board.comparisons()) {
            Workload workload = comparison.workload;
            if (workload == Workload.FAIRNESS) {
                notes.add("- `fairness`, in ms: " + comparison.delays() + ".\n");
            } else if (Contender.PEKKO.runs(workload)) {
                actors.add(row(
                        comparison,
                        COLUMNS.stream().map(each -> cell(comparison, each)).toList()));
            } else {
                String peers = comparison.contenders().stream()
                        .filter(contender -> contender != WEFT)
                        .map(peer -> "`" + peer + "` " + cell(comparison, peer))
                        .collect(Collectors.joining(", "));
                others.add(row(comparison, List.of(cell(comparison, WEFT), peers)));
            }
            comparison
                    .allocation()
                    .ifPresent(bytes ->
                            notes.add("- In `%s` Weft allocated %s bytes per message.\n".formatted(workload, bytes)));
        }
        board.savinaMean()
                .ifPresent(mean -> actors.add(line(
                        List.of("`savina`", "geometric mean"),
                        Collections.nCopies(COLUMNS.size(), ""),
                        verdict(OptionalDouble.of(mean), OptionalDouble.of(Scoreboard.SAVINA_TARGET)))));
        return table(COLUMNS.stream().map(each -> "`" + each + "`").toList(), actors)
                + table(List.of("`weft`", "held against"), others)
                + (notes.isEmpty() ? "" : String.join("", notes) + "\n");
    }

    private static String table(List<String> columns, List<String> rows) {
        return rows.isEmpty()
                ? ""
                : line(List.of("workload", "unit"), columns, List.of("ratio", "target"))
                        + "|---".repeat(columns.size() + 4) + "|\n" + String.join("", rows) + "\n";
    }

    private static String row(Comparison comparison, List<String> scores) {
        return line(
                List.of("`" + comparison.workload + "`", comparison.workload.unit),
                scores,
                verdict(comparison.ratio(), comparison.target()));
    }

    private static String cell(Comparison comparison, Contender contender) {
        return comparison.contenders().contains(contender)
                ? comparison.score(contender).replaceFirst("\\(\\+-(\\d+%)\\)", "±$1")
                : "";
    }

    private static List<String> verdict(OptionalDouble ratio, OptionalDouble target) {
        if (ratio.isEmpty()) {
            return List.of("", "");
        }
        String shown = String.format(Locale.ROOT, "%.2f", ratio.getAsDouble());
        if (target.isEmpty()) {
            return List.of(shown, "");
        }
        boolean missed = ratio.getAsDouble() < target.getAsDouble();
        return List.of(shown, Chart.plain(target.getAsDouble()) + (missed ? ", **missed**" : ""));
    }

    private static String line(List<String> before, List<String> scores, List<String> after) {
        List<String> cells = new ArrayList<>(before);
        cells.addAll(scores);
        cells.addAll(after);
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
