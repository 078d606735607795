package dev.weft.bench.weaving;

import java.util.Iterator;
import java.util.Locale;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link CallsBenchmark}, and holds each woven iteration against the unwoven one before it. */
final class CallCost {
    private CallCost() {}

    static void measure(int launches) throws RunnerException {
        compare(Checkout.class, Checkout.ORDERS, "an order", launches);
        compare(NothingToWeave.class, BareCalls.CALLS, "a call", launches);
        compare(BareCalls.class, BareCalls.CALLS, "a call", launches);
    }

    private static void compare(Class<? extends Batch> batch, int operations, String unit, int launches)
            throws RunnerException {
        Options options = new OptionsBuilder()
                .include(Pattern.quote(CallsBenchmark.class.getName()))
                .param("className", batch.getName())
                .forks(launches)
                .jvmArgsPrepend("-javaagent:" + Workspace.AGENT_JAR)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        Series unwoven = new Series();
        Series percent = new Series();
        for (BenchmarkResult fork : new Runner(options).runSingle().getBenchmarkResults()) {
            Series pairs = new Series();
            Iterator<IterationResult> iterations = fork.getIterationResults().iterator();
            while (iterations.hasNext()) {
                double before = iterations.next().getPrimaryResult().getScore();
                double after = iterations.next().getPrimaryResult().getScore();
                unwoven.add(before / operations);
                pairs.add(100 * (after / before - 1));
            }
            percent.add(pairs.median());
        }
        System.out.printf(
                Locale.ROOT,
                "%-15s unwoven %.1f ns %s, woven %s %%%n",
                batch.getSimpleName(),
                unwoven.median(),
                unit,
                percent.format("%+.1f"));
    }
}
