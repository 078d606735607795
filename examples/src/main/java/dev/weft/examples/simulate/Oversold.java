package dev.weft.examples.simulate;

import dev.weft.testkit.SimulatedKit;
import dev.weft.testkit.Simulation;
import dev.weft.testkit.SimulationFailure;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;

/** Two tills sell one teapot. A simulation finds the order in which both do, replays it, and passes the cure. */
public final class Oversold {
    private static final int SEEDS = 1_000;

    private Oversold() {}

    public static void main(String[] args) {
        System.exit(run(System.out) ? 0 : 1);
    }

    private static void shop(SimulatedKit kit, boolean fixed) throws Exception {
        Shelf shelf = new Shelf();
        kit.system().spawn(shelf);
        kit.invariant("no teapot is sold twice", () -> shelf.left >= 0);
        Till web = new Till("web", shelf.ref(), fixed);
        Till counter = new Till("counter", shelf.ref(), fixed);
        kit.system().spawn(web).send("a teapot, please");
        shelf.ref().ask(Shelf.InStock::new, Duration.ofSeconds(5)); // the second customer looks in the window, twice
        shelf.ref().ask(Shelf.InStock::new, Duration.ofSeconds(5));
        kit.system().spawn(counter).send("a teapot, please");
        if (!web.get() && !counter.get()) {
            throw new AssertionError("nobody got the teapot");
        }
    }

    static boolean run(PrintStream out) {
        Simulation simulation = Simulation.defaults().seeds(SEEDS);
        SimulationFailure found =
                failureOf(() -> simulation.run(kit -> shop(kit, false))).orElseThrow();
        out.println(found.getMessage());

        String line = found.replayLine().orElseThrow();
        boolean same = failureOf(() -> simulation.replay(line, kit -> shop(kit, false)))
                .filter(again -> again.steps().equals(found.steps()))
                .isPresent();
        out.println(same ? "The replay fails in the same steps." : "The replay went another way.");

        Optional<SimulationFailure> left = failureOf(() -> simulation.run(kit -> shop(kit, true)));
        out.println(left.map(Throwable::getMessage).orElse("With TakeIfInStock, all " + SEEDS + " seeds pass."));
        return same && left.isEmpty();
    }

    private static Optional<SimulationFailure> failureOf(Runnable search) {
        try {
            search.run();
            return Optional.empty();
        } catch (SimulationFailure failure) {
            return Optional.of(failure);
        }
    }
}
