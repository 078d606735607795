package dev.weft.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.weft.fiber.Suspendable;
import java.util.HashSet;
import java.util.Set;

/** Ways to look at all the runs of a body. */
abstract class SimulatedSuite {
    static final Simulation SOME = Simulation.defaults().seeds(100);

    interface Observed {
        @Suspendable
        Object run(SimulatedKit kit) throws Exception;
    }

    static SimulationFailure failureOf(Simulation.Body body) {
        return failureOf(SOME, body);
    }

    static SimulationFailure failureOf(Simulation simulation, Simulation.Body body) {
        SimulationFailure failure = catchThrowableOfType(SimulationFailure.class, () -> simulation.run(body));
        assertThat(failure).as("a failure").isNotNull();
        return failure;
    }

    /** The different results, as text. */
    static Set<String> outcomesOf(Observed body) {
        Set<String> outcomes = new HashSet<>();
        SOME.run(kit -> outcomes.add(String.valueOf(body.run(kit))));
        return outcomes;
    }
}
