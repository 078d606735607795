package dev.weft.testkit.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Leaves choices out of a failed run, in ever smaller blocks, for as long as it still fails in the same way. */
final class Shrinker {
    /** For all its runs together. Steps and not time, so that the result is the same on every machine. */
    private static final long BUDGET_STEPS = 1_000_000;

    private final Function<List<Choice>, Run> runner;
    private final Failure failure;
    private long spent;

    Shrinker(Failure failure, Function<List<Choice>, Run> runner) {
        this.failure = failure;
        this.runner = runner;
    }

    List<Choice> shrink(List<Choice> choices) {
        List<Choice> best = choices;
        for (int before = Integer.MAX_VALUE; best.size() < before; ) {
            before = best.size();
            for (int block = best.size(); block > 0; block = block > 4 ? block / 2 : block - 1) {
                best = withoutBlocks(best, block, block > 4 ? block : 1);
            }
        }
        return best;
    }

    /** From the end, since what follows a choice may depend on it. */
    private List<Choice> withoutBlocks(List<Choice> choices, int block, int stride) {
        List<Choice> best = choices;
        for (int end = best.size(); end > 0 && spent < BUDGET_STEPS; end = Math.min(best.size(), end - stride)) {
            List<Choice> fewer = new ArrayList<>(best);
            fewer.subList(Math.max(0, end - block), end).clear();
            Run run = runner.apply(fewer);
            spent += 100 + run.director.steps;
            if (failure.isLike(run.failure()) && run.choices.made.size() < best.size()) {
                best = run.choices.made;
            }
        }
        return best;
    }
}
