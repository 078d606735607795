package dev.weft.testkit.sim;

import dev.weft.fiber.internal.WaitCycles;
import dev.weft.testkit.sim.Player.OfTask;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides what happens between two steps: who goes next, whether time passes, and whether the run has failed.
 *
 * <p>The <em>usual</em> choice is the player that has just had a step, or else the one that has been ready for longest. A
 * run is known by where it departs from that.
 */
final class Director {
    /** A player that has been passed over for so many steps goes next, so that a loop which polls cannot starve it. */
    private static final int PATIENCE = 500;

    /** So many steps at one instant take a millisecond, so that strands which never rest cannot stop the clock. */
    private static final int STEPS_PER_MILLISECOND = 1_000;

    final Map<String, BooleanSupplier> invariants = new LinkedHashMap<>();

    /** Whose step it is. */
    Player current;

    /** Between two steps, when only invariants run. */
    boolean deciding;

    boolean allowsCycles;
    volatile int steps;

    private final Run run;
    private final Clock clock;
    private final List<Player> ready = new ArrayList<>();
    private final List<OfTask> waitingInSeats = new ArrayList<>();
    private final List<Player> barred = new ArrayList<>();
    private long instant;
    private int stepsAtInstant;

    Director(Run run, Clock clock) {
        this.run = run;
        this.clock = clock;
        current = clock;
    }

    void makeReady(Player player) {
        if (!player.ready) {
            player.ready = true;
            player.readySince = steps;
            ready.add(player);
        }
    }

    /** An interrupt of a seated strand goes straight to its thread, so it has to be looked for. */
    void onSeated(OfTask strand) {
        if (!strand.ready) {
            waitingInSeats.add(strand);
        }
    }

    /** Null if the run is to end. */
    @Nullable
    Player next() {
        try {
            return decide();
        } catch (RuntimeException | Error broken) {
            run.fail("The simulation cannot go on", broken);
            return null;
        }
    }

    private @Nullable Player decide() {
        if (run.isDecided()) {
            return null;
        }
        deciding = true;
        checkInvariants();
        deciding = false;
        if (steps == run.limits.steps()) {
            run.fail("The run has not ended after " + steps + " steps", null);
        }
        if (run.isDecided()) {
            return null;
        }
        gather();
        Player fault = run.hazards.betweenSteps(current);
        for (LockConflict conflict : run.conflicts) {
            if (conflict.step() == steps + 1 && !conflict.afterWaking()) {
                bar(run.engine.playerWithId(conflict.waiter()), run.engine.playerWithId(conflict.owner()));
            }
        }
        Player chosen = fault != null && fault.barredBy == null ? fault : choose();
        if (chosen != null) {
            begin(chosen);
        }
        return chosen;
    }

    private void checkInvariants() {
        invariants.forEach((name, holds) -> {
            try {
                if (!holds.getAsBoolean()) {
                    run.fail("The invariant does not hold: " + name, null);
                }
            } catch (RuntimeException | Error thrown) {
                run.fail("The invariant does not hold: " + name, thrown);
            }
        });
    }

    private void gather() {
        for (OfTask strand : waitingInSeats) {
            if (strand.seat != null && strand.seat.isInterrupted()) {
                makeReady(strand);
            }
        }
        waitingInSeats.removeIf(strand -> strand.ready);
        stepsAtInstant = clock.now() == instant ? stepsAtInstant + 1 : 0;
        instant = clock.now();
        if (stepsAtInstant >= STEPS_PER_MILLISECOND) {
            clock.advance(TimeUnit.MILLISECONDS.toNanos(1));
        }
        if (clock.isDue()) {
            makeReady(clock);
        } else if (clock.ready) {
            clock.ready = !ready.remove(clock); // its timer was cancelled
        }
    }

    /** Keeps a player back until the other has had a turn. */
    void bar(Player waiter, Player owner) {
        waiter.barredBy = owner;
        barred.add(waiter);
    }

    /** Who waits for whose lock. */
    List<String> describeBars() {
        return barred.stream()
                .map(waiter -> waiter.name() + " waits for a lock that "
                        + Objects.requireNonNull(waiter.barredBy).name() + " holds")
                .toList();
    }

    private @Nullable Player choose() {
        List<Player> options = barred.isEmpty()
                ? ready
                : ready.stream().filter(player -> player.barredBy == null).toList();
        if (options.isEmpty()) {
            if (clock.hasTimers()
                    && (allowsCycles || WaitCycles.among(run.engine.tasks()).isEmpty())) {
                return clock;
            }
            run.fail("Deadlock", null);
            return null;
        }
        Player oldest = options.get(0);
        if (steps - oldest.readySince > PATIENCE) {
            current.priority = -steps;
            return oldest;
        }
        return options.size() == 1
                ? oldest
                : run.choices.pick(current, options, current.ready && current.barredBy == null ? current : oldest);
    }

    private void begin(Player chosen) {
        chosen.ready = false;
        ready.remove(chosen);
        barred.removeIf(waiter -> {
            waiter.barredBy = waiter.barredBy == chosen ? null : waiter.barredBy;
            return waiter.barredBy == null;
        });
        chosen.turns++;
        current = chosen;
        int step = steps + 1;
        steps = step;
        run.trace.onStep(chosen);
    }
}
