package dev.weft.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.weft.fiber.internal.Spin;
import java.nio.ByteBuffer;
import org.jetbrains.lincheck.Lincheck;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;

/** Model checking of small scenarios. A module that uses this needs Lincheck on its test class path. */
public final class Races {
    /** The most that one check explores. */
    public static final int INTERLEAVINGS = Integer.getInteger("weft.interleavings", 120);

    private static final int FEWEST_INTERLEAVINGS = 100;

    /**
     * Lincheck does not switch threads at an object that it takes for one thread's own. On JDK 25 it does not see that a
     * thread's task is shared, so each step is also written here.
     */
    @SuppressWarnings("UnusedVariable")
    private static Runnable shared;

    private Races() {}

    /** Options for a test with operations. Lincheck would take the fixed pause after a lost race for a livelock. */
    public static ModelCheckingOptions options() {
        return new ModelCheckingOptions()
                .addGuarantee(
                        forClasses(Spin.class.getName()).methods("standBack").ignore());
    }

    /** Explores a class with two operations, each in a group of its own. Its constructor is not explored, and may loop. */
    public static void exploreTwoSteps(Class<?> race) {
        options()
                .threads(2)
                .actorsBefore(0)
                .actorsPerThread(1)
                .actorsAfter(0)
                .iterations(1)
                .invocationsPerIteration(INTERLEAVINGS)
                .minimizeFailedScenario(false)
                .check(race);
    }

    /**
     * Runs a scenario under many interleavings of the threads that it starts. Lincheck takes a loop of more than ten
     * rounds for a spin and then explores next to nothing, without saying so. An engine's constructor has such a loop,
     * so make engines outside the scenario.
     */
    public static void explore(Runnable scenario) {
        scenario.run(); // links call sites and fills caches, so that each explored run takes the same steps
        ByteBuffer runs = ByteBuffer.allocateDirect(Integer.BYTES); // Lincheck restores the heap after each run
        Lincheck.runConcurrentTest(INTERLEAVINGS, () -> {
            runs.putInt(0, runs.getInt(0) + 1);
            scenario.run();
        });
        assertThat(runs.getInt(0)).as("interleavings explored").isGreaterThanOrEqualTo(FEWEST_INTERLEAVINGS);
    }

    /** Runs the first step on this thread and each other on a thread of its own, and throws what any of them throws. */
    public static void race(Runnable first, Runnable... others) {
        shared = first;
        Throwable[] failure = new Throwable[1];
        Thread[] threads = new Thread[others.length];
        for (int i = 0; i < others.length; i++) {
            Runnable step = others[i];
            shared = step;
            threads[i] = new Thread(() -> {
                try {
                    step.run();
                } catch (RuntimeException | AssertionError thrown) {
                    failure[0] = thrown;
                }
            });
            threads[i].start();
        }
        first.run();
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            throw new AssertionError("an interrupt was left on the thread", e);
        }
        if (failure[0] != null) {
            throw new AssertionError(failure[0]);
        }
    }
}
