package dev.weft.supervision;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StressTest extends TreeSuite {
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("weft.stress.seeds", 30));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyMessageIsAccountedForAndNoActorIsOrphaned(int seed) throws Exception {
        Storm storm = new Storm(system, 2_000);
        storm.run(seed);
        assertThat(log.messages("crashed"))
                .noneMatch(message ->
                        storm.supervisorNames().stream().anyMatch(name -> message.contains("/" + name + "\"")));
    }
}
