package dev.weft.testkit;

import dev.weft.actor.ActorSystem;
import dev.weft.fiber.Strand;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Weaving;
import dev.weft.testkit.check.Referee;
import dev.weft.testkit.sim.Program;
import dev.weft.testkit.sim.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The kit of one simulated run, for the strands of that run alone. Its rules also hold for every other system that the
 * run makes.
 */
public final class SimulatedKit extends TestKit {
    private final Run run;
    private final List<ActorSystem> systems = new ArrayList<>();
    private @Nullable Network network;

    private SimulatedKit(Run run) {
        super(new Referee(run::fail));
        this.run = run;
        referee.expected.add(InjectedFault.class);
    }

    static Program program(Run run, Simulation.Body body) {
        return new SimulatedKit(run).new Main(body);
    }

    @Override
    public ActorSystem system() {
        return systems.get(0);
    }

    /** The seed of this run. */
    public long seed() {
        return run.seed;
    }

    /** The virtual time since the run began, which is also the {@code nanoTime()} of every scheduler in it. */
    public Duration now() {
        return Duration.ofNanos(run.engine().nanoTime());
    }

    /** Where the test announces what may go wrong. */
    public Faults faults() {
        return new Faults(run.hazards);
    }

    /**
     * What carries the traffic of every node in the run.
     *
     * @throws IllegalStateException if {@code weft-remoting} is absent
     */
    public Network network() {
        if (network == null) {
            network = Network.of(run);
        }
        return network;
    }

    /**
     * Fails the run if the condition is false, or throws, after any step until the test's end. It must only read.
     *
     * @throws IllegalArgumentException if there is one of that name
     */
    public void invariant(String name, BooleanSupplier holds) {
        run.addInvariant(Objects.requireNonNull(name, "name"), Objects.requireNonNull(holds, "holds"));
    }

    /** Lets timeouts and timers break a ring of asks or blocked sends, which otherwise is a deadlock at once. */
    public void allowWaitCycles() {
        run.allowCycles();
    }

    private final class Main implements Program {
        private final Simulation.Body body;

        Main(Simulation.Body body) {
            this.body = body;
        }

        @Override
        public void main() throws Throwable {
            ActorSystem.create("test");
            body.run(SimulatedKit.this);
            Thread.interrupted();
            run.hazards.end();
            Strand.sleep(Duration.ofNanos(1)); // so that all which can run does, and may yet fail
            run.calm();
            for (int i = systems.size() - 1; i >= 0; i--) {
                systems.get(i).close();
            }
        }

        @Override
        public @Nullable Object standIn(String type) {
            return type.equals(ActorSystem.class.getName())
                    ? system()
                    : network().transports();
        }

        @Override
        public void onSystem(ActorSystem system) {
            systems.add(system);
            referee.oversee(system);
        }

        @Override
        public void onFailure(String text, Throwable thrown) {
            referee.onFailure(text, thrown);
        }

        @Override
        public void onPin(Task task) {
            if (referee.forbidsPins) {
                Weaving.PinCause cause = Weaving.explainPin();
                referee.onPin("The " + task + " is pinned at " + cause.place() + ": " + cause.remedy());
            }
        }

        @Override
        public Error newFault() {
            return new InjectedFault();
        }
    }
}
