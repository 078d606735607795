package dev.weft.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * A scoreboard as an SVG bar chart of Weft's ratios to its peers, on a scale of powers of two. It paints its own
 * background, since a page's theme need not be the one that an image is told of.
 */
final class Chart {
    private static final int WIDTH = 760;
    private static final int LEFT = 180;
    private static final int RIGHT = 690;
    private static final int TOP = 76;
    private static final int ROW = 20;
    private static final String INK = "#1f2328";
    private static final String WINS = "#6cb0f0";
    private static final String LOSES = "#f0a04b";

    private record Bar(String name, double ratio, double least, double most, OptionalDouble target) {}

    private final StringBuilder svg = new StringBuilder();
    private final int lowestPower;
    private final int highestPower;

    private Chart(List<Bar> bars) {
        DoubleSummaryStatistics powers = bars.stream()
                .flatMapToDouble(bar -> DoubleStream.of(bar.least, bar.most, bar.target.orElse(1)))
                .map(Chart::log2)
                .summaryStatistics();
        lowestPower = (int) Math.floor(Math.min(-1, powers.getMin()));
        highestPower = (int) Math.ceil(Math.max(1, powers.getMax()));
    }

    /** Leaves out the workloads that hold Weft against itself. */
    static String of(Scoreboard board) {
        List<Bar> bars = new ArrayList<>();
        for (Comparison comparison : board.comparisons()) {
            if (comparison.ratio().isPresent() && !comparison.workload.takesTurns()) {
                Samples ratios = comparison.ratios();
                bars.add(new Bar(
                        comparison.workload.toString(),
                        comparison.ratio().getAsDouble(),
                        ratios.least(),
                        ratios.most(),
                        comparison.target()));
            }
        }
        board.savinaMean()
                .ifPresent(mean -> bars.add(new Bar(
                        "savina, geometric mean", mean, mean, mean, OptionalDouble.of(Scoreboard.SAVINA_TARGET))));
        return new Chart(bars).draw(bars);
    }

    private String draw(List<Bar> bars) {
        int bottom = TOP + ROW * bars.size();
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d'"
                        + " font-family='sans-serif' font-size='12' fill='%s'>",
                WIDTH, bottom + 32, INK);
        add("<rect width='%d' height='%d' rx='6' fill='#fff'/>", WIDTH, bottom + 32);
        add("<text x='16' y='26' font-size='15' font-weight='bold'>How many times better than the best peer</text>");
        diamond(21, 44);
        text(32, 44, "start", "target");
        line(92, 44, 116, 44, INK);
        text(122, 44, "start", "Weft's worst to best launch, against the peer's median");
        for (int power = lowestPower; power <= highestPower; power++) {
            double ratio = Math.pow(2, power);
            line(x(ratio), TOP - 4, x(ratio), bottom + 4, power == 0 ? INK : "#d8dce0");
            text(x(ratio), TOP - 12, "middle", plain(ratio));
            text(x(ratio), bottom + 14, "middle", plain(ratio));
        }
        for (int i = 0; i < bars.size(); i++) {
            draw(bars.get(i), TOP + ROW * (i + 0.5));
        }
        add("</svg>");
        return svg.toString();
    }

    private void draw(Bar bar, double y) {
        text(LEFT - 12, y, "end", bar.name);
        add(
                "<rect x='%.1f' y='%.1f' width='%.1f' height='14' fill='%s'/>",
                Math.min(x(1), x(bar.ratio)), y - 7, Math.abs(x(bar.ratio) - x(1)), bar.ratio < 1 ? LOSES : WINS);
        line(x(bar.least), y, x(bar.most), y, INK);
        bar.target.ifPresent(target -> diamond(x(target), y));
        text(WIDTH - 16, y, "end", String.format(Locale.ROOT, "%.2f", bar.ratio));
    }

    private double x(double ratio) {
        return LEFT + (RIGHT - LEFT) * (log2(ratio) - lowestPower) / (highestPower - lowestPower);
    }

    private void diamond(double x, double y) {
        add("<path d='M%.1f %.1f l5 6 l-5 6 l-5 -6 z' stroke='#fff'/>", x, y - 6);
    }

    private void line(double x1, double y1, double x2, double y2, String colour) {
        add("<path d='M%.1f %.1f L%.1f %.1f' stroke='%s'/>", x1, y1, x2, y2, colour);
    }

    private void text(double x, double y, String anchor, String words) {
        add("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y + 4, anchor, words);
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not on the class path
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    private static double log2(double value) {
        return Math.log(value) / Math.log(2);
    }

    /** Returns at most three digits, and no trailing zeros. */
    static String plain(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
