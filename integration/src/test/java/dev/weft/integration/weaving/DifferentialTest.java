package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Random programs do the same unwoven on a thread as woven on a fiber. Set {@code weft.programs} and {@code weft.seed} for more. */
class DifferentialTest {
    private static final long FIRST_SEED = Long.getLong("weft.seed", 0);
    private static final long END_SEED = FIRST_SEED + Long.getLong("weft.programs", 20);
    private static final int BATCH = 20;

    @TestFactory
    Stream<DynamicTest> wovenAndUnwovenAgree(@TempDir Path temp) {
        return LongStream.iterate(FIRST_SEED, seed -> seed < END_SEED, seed -> seed + BATCH)
                .mapToObj(seed -> dynamicTest("from seed " + seed, () -> compare(temp, seed)));
    }

    private static void compare(Path temp, long firstSeed) throws Exception {
        List<RandomProgram> programs = LongStream.range(firstSeed, Math.min(firstSeed + BATCH, END_SEED))
                .mapToObj(RandomProgram::of)
                .toList();
        Map<String, String> sources = programs.stream()
                .collect(Collectors.toMap(program -> program.folder() + "/Main", RandomProgram::source));
        Build build = Build.of(temp, sources);

        List<Object> expected = new ArrayList<>();
        try (URLClassLoader loader = build.newLoader()) {
            for (RandomProgram program : programs) {
                expected.add(Build.instantiate(loader, program.mainClass()).call());
            }
        }
        build.weaveExcept(
                programs.stream().flatMap(program -> program.unwoven().stream()).toList());

        for (int i = 0; i < programs.size(); i++) {
            RandomProgram program = programs.get(i);
            Probe.Run<?> run = build.run(program.mainClass());
            assertThat(run.result()).as(program::source).isEqualTo(expected.get(i));
            if (!program.mayPin()) {
                assertThat(run.pins())
                        .as(program::source)
                        .allMatch(pin -> pin.remedy().contains("too large"));
                assertThat(run.suspensions()).isNotEmpty();
            }
        }
        build.delete();
    }
}
