package dev.weft.testkit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test that runs as a {@link Simulation}. It may take a {@link SimulatedKit} or its {@code ActorSystem}. The method is
 * called many times on one instance, and the methods that run before and after it only once, outside the simulation.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Test
@ExtendWith(SimulatedExtension.class)
public @interface Simulated {
    /** How many runs are made, each under the next seed. */
    int seeds() default Simulation.SEEDS;

    /** The seed of the first run. Seed 0 gives the usual order. */
    long firstSeed() default 0;

    /** A run that has not ended after so many steps fails. */
    int maxSteps() default Simulation.STEPS;

    /** The line from a failure. The test then runs only that run. */
    String replay() default "";
}
