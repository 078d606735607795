package dev.weft.testkit;

import dev.weft.fiber.Suspendable;
import dev.weft.testkit.check.Leaks;
import dev.weft.testkit.sim.Event;
import dev.weft.testkit.sim.Explorer;
import dev.weft.testkit.sim.Finding;
import dev.weft.testkit.sim.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * Runs a test and all that it starts one strand at a time, in an order that a seed chooses, on a virtual clock. The
 * body runs many times, so it must make all its state anew. The caller's thread is blocked meanwhile, and gets a {@link
 * java.util.concurrent.CancellationException} if it is interrupted.
 *
 * <p>An instance is immutable. Each setter gives a changed copy, or throws {@link IllegalArgumentException} for a value
 * out of range.
 */
public final class Simulation {
    static final int SEEDS = 1_000;
    static final int STEPS = 100_000;

    /** One run of a test. */
    @FunctionalInterface
    public interface Body {
        /** It may wait. What it throws fails the run. */
        @Suspendable
        void run(SimulatedKit kit) throws Throwable;
    }

    private final long firstSeed;
    private final int seeds;
    private final Limits limits;

    private Simulation(long firstSeed, int seeds, Limits limits) {
        this.firstSeed = firstSeed;
        this.seeds = seeds;
        this.limits = limits;
    }

    /** The seeds 0 to 999, with up to 100,000 steps each, of up to 20 seconds of real time. */
    public static Simulation defaults() {
        return new Simulation(0, SEEDS, new Limits(STEPS, TimeUnit.SECONDS.toNanos(20)));
    }

    /** How many runs are made, each under the next seed. */
    public Simulation seeds(int count) {
        return new Simulation(firstSeed, positive("The number of seeds", count), limits);
    }

    /** The seed of the first run. Seed 0 gives the usual order. */
    public Simulation firstSeed(long seed) {
        return new Simulation(seed, seeds, limits);
    }

    /** A run that has not ended after so many steps fails. */
    public Simulation maxSteps(int steps) {
        return new Simulation(firstSeed, seeds, new Limits(positive("The step limit", steps), limits.stepNanos()));
    }

    /** A step that takes so much real time is taken to be stuck outside the simulation. Under a debugger none is. */
    public Simulation stepTimeout(Duration timeout) {
        if (timeout.isNegative() || timeout.isZero()) {
            throw new IllegalArgumentException("The step timeout must be positive, but is " + timeout);
        }
        return new Simulation(firstSeed, seeds, new Limits(limits.steps(), TimeUnit.NANOSECONDS.convert(timeout)));
    }

    /**
     * Runs the body under each seed.
     *
     * @throws SimulationFailure for the first that fails, shrunk to few switches and faults
     */
    public void run(Body body) {
        Leaks leaks = new Leaks();
        try (Explorer explorer = explorerOf(body)) {
            report(explorer.search(firstSeed, seeds), leaks);
        }
    }

    /**
     * Repeats the one run that a failure's line stands for.
     *
     * @throws SimulationFailure if it fails again, or goes another way because the code has changed
     * @throws IllegalArgumentException if the line is not a whole one
     */
    public void replay(String line, Body body) {
        Leaks leaks = new Leaks();
        try (Explorer explorer = explorerOf(body)) {
            report(explorer.replay(line), leaks);
        }
    }

    /** What the body does under one seed, a line for each event, whether it passes or not. */
    public List<String> trace(long seed, Body body) {
        try (Explorer explorer = explorerOf(body)) {
            return explorer.trace(seed).stream().map(Event::toString).toList();
        }
    }

    private Explorer explorerOf(Body body) {
        Objects.requireNonNull(body, "body");
        return new Explorer(limits, run -> SimulatedKit.program(run, body));
    }

    private static void report(Optional<Finding> finding, Leaks leaks) {
        if (finding.isPresent()) {
            leaks.allow("weft-simulation-.*");
            throw new SimulationFailure(finding.get(), leaks.newThreads());
        }
    }

    private static int positive(String what, int value) {
        if (value < 1) {
            throw new IllegalArgumentException(what + " must be at least 1, but is " + value);
        }
        return value;
    }
}
