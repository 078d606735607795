package dev.weft.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PlantedBugTest {
    private static final int SEEDS = Integer.getInteger("weft.seeds", 300);

    @ParameterizedTest
    @EnumSource
    void itIsFoundShrunkAndReplayed(PlantedBug bug) {
        Simulation.Body body = kit -> bug.run(kit, false);
        SimulationFailure found = catchThrowableOfType(
                SimulationFailure.class,
                () -> Simulation.defaults().seeds(1_000).run(body));

        assertThat(found).hasMessageContaining(bug.symptom);
        assertThat(found.seed()).as("the usual order passes").isPositive();
        assertThat(found.steps())
                .filteredOn(step -> step.matches(".* (SWITCH|FAULT): .*"))
                .hasSizeBetween(1, 6);
        for (int i = 0; i < 100; i++) {
            SimulationFailure again = catchThrowableOfType(
                    SimulationFailure.class,
                    () -> Simulation.defaults().replay(found.replayLine().orElseThrow(), body));
            assertThat(again).hasMessageContaining(bug.symptom);
            assertThat(again.steps()).isEqualTo(found.steps());
        }
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(value = 5, unit = TimeUnit.MINUTES)
    void itsCurePasses(PlantedBug bug) {
        AtomicInteger passed = new AtomicInteger();
        Simulation.defaults().seeds(SEEDS).run(kit -> {
            bug.run(kit, true);
            passed.incrementAndGet();
        });
        assertThat(passed).hasValue(SEEDS);
    }
}
