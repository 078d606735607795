package dev.weft.testkit.sim;

import dev.weft.fiber.internal.Task;
import dev.weft.testkit.sim.Seeded.Horizon;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a program under many seeds, and makes a short run of the first that fails. Seed 0 is the usual run. */
public final class Explorer implements AutoCloseable {
    private final Crew crew = new Crew();
    private final Limits limits;
    private final Program.Source program;
    private @Nullable Run usual;

    public Explorer(Limits limits, Program.Source program) {
        if (Task.current().engine().isSimulated()) {
            throw new IllegalStateException("A simulation cannot run inside another");
        }
        this.limits = limits;
        this.program = program;
    }

    public Optional<Finding> search(long firstSeed, int seeds) {
        for (int i = 0; i < seeds; i++) {
            Run run = firstSeed + i == 0 ? usual() : seeded(firstSeed + i, false);
            Failure failure = run.failure();
            if (failure != null) {
                return Optional.of(explain(run, failure));
            }
        }
        return Optional.empty();
    }

    public List<Event> trace(long seed) {
        return seeded(seed, true).trace.events;
    }

    public Optional<Finding> replay(String text) {
        ReplayLine line = ReplayLine.parse(text);
        Run run = scripted(line.seed(), line.choices(), true);
        Failure failure = run.failure();
        OptionalInt diverged = line.divergenceOf(run);
        if (diverged.isPresent() && (failure == null || !failure.escape())) {
            int last = diverged.getAsInt();
            String where =
                    "The replay has diverged from its recording in the steps " + Math.max(1, last - line.stretch())
                            + " to " + last + ", so the code has changed. Run the seeds again";
            List<Event> before = run.trace.events.stream()
                    .filter(event -> event.step() <= last)
                    .toList();
            return Optional.of(new Finding(line.seed(), new Failure(where, null, false, List.of()), null, before));
        }
        return Optional.ofNullable(failure)
                .map(found -> new Finding(line.seed(), found, text.strip(), run.trace.events));
    }

    private Finding explain(Run first, Failure failure) {
        if (failure.escape()) {
            return new Finding(first.seed, failure, null, List.of());
        }
        List<Choice> fewest =
                new Shrinker(failure, choices -> scripted(first.seed, choices, false)).shrink(first.choices.made);
        Run shown = scripted(first.seed, fewest, true);
        Failure again = shown.failure();
        if (again != null && failure.isLike(again)) {
            return new Finding(first.seed, again, ReplayLine.of(shown).toString(), shown.trace.events);
        }
        List<String> hint = List.of(
                "The run does not repeat. It depends on something outside it: a field or a static that"
                        + " outlives a run, the real time, an unseeded random number, an identity hash or another thread.");
        return new Finding(first.seed, new Failure(failure.text(), failure.cause(), true, hint), null, List.of());
    }

    private Run usual() {
        if (usual == null) {
            usual = scripted(0, List.of(), false);
        }
        return usual;
    }

    private Run seeded(long seed, boolean traced) {
        if (seed == 0) {
            return scripted(0, List.of(), traced);
        }
        Horizon horizon = usual().horizon();
        return perform(seed, () -> new Seeded(seed, horizon), traced);
    }

    private Run scripted(long seed, List<Choice> choices, boolean traced) {
        return perform(seed, () -> new Script(choices), traced);
    }

    private Run perform(long seed, Supplier<Search> search, boolean traced) {
        for (List<LockConflict> conflicts = new ArrayList<>(); ; ) {
            Run run = new Run(crew, limits, seed, search.get(), List.copyOf(conflicts), traced);
            LockConflict conflict = run.perform(program);
            if (conflict == null) {
                return run;
            } else if (conflicts.contains(conflict) || conflicts.size() == limits.steps()) {
                run.escape("Its strands contend for a lock in a way that does not repeat");
                return run;
            }
            conflicts.add(conflict);
        }
    }

    @Override
    public void close() {
        crew.close();
    }
}
