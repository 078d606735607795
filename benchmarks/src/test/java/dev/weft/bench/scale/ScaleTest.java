package dev.weft.bench.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.actor.ActorSystem;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Small versions of the measurements, which throw on a wrong result. */
class ScaleTest {
    @ParameterizedTest
    @EnumSource
    void everySubjectIsTimedAndWeighed(Subject subject) throws Exception {
        assertThat(subject.measure(4).keySet()).contains("held, bytes").anyMatch(step -> step.endsWith(", ns"));
    }

    @ParameterizedTest
    @EnumSource
    void everyPieceIsComputedOnce(Load load) throws Exception {
        long sum = IntStream.range(0, 101)
                .mapToLong(piece -> Load.compute(piece, 10))
                .sum();
        try (ActorSystem system = ActorSystem.create("cores")) {
            assertThat(load.run(system, 101, 10)).isEqualTo(sum);
        }
    }
}
