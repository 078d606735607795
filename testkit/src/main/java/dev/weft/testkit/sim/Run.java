package dev.weft.testkit.sim;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.Inspector.Address;
import dev.weft.actor.internal.Inspector.Resident;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Task;
import dev.weft.testkit.check.States;
import dev.weft.testkit.sim.Player.OfTask;
import dev.weft.testkit.sim.Seeded.Horizon;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run of a program, and its parts. The public methods are for the strands inside it. */
public final class Run {
    private static final Set<Deed> FATAL_MOMENTS =
            EnumSet.of(Deed.START, Deed.RECEIVE, Deed.SEND, Deed.ASK, Deed.REPLY);

    public final long seed;
    public final Hazards hazards;

    final Limits limits;
    final List<LockConflict> conflicts;
    final Stage stage;
    final Director director;
    final SimulatedEngine engine;
    final Trace trace;
    final Choices choices;

    private final Clock clock;
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
    private @Nullable Program program;
    private @Nullable Horizon horizon;
    private boolean passed;

    Run(Crew crew, Limits limits, long seed, Search search, List<LockConflict> conflicts, boolean traced) {
        this.limits = limits;
        this.seed = seed;
        this.conflicts = conflicts;
        hazards = new Hazards(this);
        stage = new Stage(this, crew);
        clock = new Clock(stage);
        director = new Director(this, clock);
        engine = new SimulatedEngine(this, stage, clock, director);
        trace = new Trace(director, clock, traced);
        choices = new Choices(search, trace);
    }

    /** Gives the conflict that has cut it short, if any. */
    @Nullable
    LockConflict perform(Program.Source source) {
        program = source.in(this);
        start("test", () -> {
            try {
                host().main();
                passed = true;
            } catch (Throwable thrown) {
                fail("The test failed", thrown);
            }
        });
        stage.passTo(director.next());
        try {
            return Watchman.await(this);
        } finally {
            stage.end();
            stage.clear();
        }
    }

    Program host() {
        return Objects.requireNonNull(program);
    }

    Player start(String name, Code code) {
        Fiber.start(engine, name, () -> {
            code.run();
            return true;
        });
        return engine.newest();
    }

    public Engine engine() {
        return engine;
    }

    public Agenda newAgenda(String name) {
        return engine.newAgenda(name);
    }

    /** A timer that is never late. */
    public Scheduler.Timer at(long time, Runnable callback) {
        return stage.admitsCaller() ? clock.start(time, callback) : () -> {};
    }

    public void addInvariant(String name, BooleanSupplier holds) {
        if (director.invariants.putIfAbsent(name, holds) != null) {
            throw new IllegalArgumentException("There is an invariant of this name already: " + name);
        }
    }

    public void allowCycles() {
        director.allowsCycles = true;
    }

    public void tell(String event) {
        trace.onEvent(event);
    }

    /** The test has ended. What is left goes the usual way, with no faults and no invariants. */
    public void calm() {
        horizon = horizon();
        hazards.clear();
        choices.calm();
        director.invariants.clear();
    }

    Horizon horizon() {
        return horizon != null ? horizon : new Horizon(director.steps, choices.picks);
    }

    /** The first failure stands, and the run ends with the present step. */
    public void fail(String text, @Nullable Throwable cause) {
        if (!isDecided()) {
            List<String> state = new ArrayList<>(trace.isOn() ? States.of(engine.tasks()) : List.of());
            state.addAll(director.describeBars());
            failure.compareAndSet(null, new Failure(text, cause, false, state));
            trace.close();
        }
    }

    /** For any thread. */
    void escape(String text) {
        failure.compareAndSet(null, new Failure(text, null, true, List.of()));
    }

    boolean isDecided() {
        return passed || failure.get() != null || stage.isOver();
    }

    @Nullable
    Failure failure() {
        return failure.get();
    }

    void onPin(Task task) {
        if (task.id() != 1) { // the test's own strand
            host().onPin(task);
        }
    }

    void onDeed(Deed deed, @Nullable Object target, @Nullable Object detail) {
        Player player = director.current;
        if (deed == Deed.ESCAPE
                || (target instanceof Address actor && actor.system().scheduler() != engine)) {
            escape(player.name() + " uses " + target + ", which is outside the simulation");
            throw new Stage.Over();
        } else if (deed == Deed.SYSTEM) {
            host().onSystem((ActorSystem) Objects.requireNonNull(target));
        } else if (deed == Deed.RECEIVE) {
            trace.onDeed(deed, target, detail); // a crash comes after this deed, and before any other
        }
        if (FATAL_MOMENTS.contains(deed)
                && player instanceof OfTask strand
                && strand.task instanceof Resident actor
                && !strand.task.isShielded()) {
            player.deeds++;
            if (hazards.crashesAt(deed, player, actor)) {
                trace.onFault(deed == Deed.START ? "fails to start" : "crashes");
                throw host().newFault();
            }
        }
        if (deed != Deed.RECEIVE) {
            trace.onDeed(deed, target, detail);
        }
        if (deed == Deed.FAILURE) {
            host().onFailure(String.valueOf(target), (Throwable) Objects.requireNonNull(detail));
        }
    }
}
