package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weft.fiber.internal.Weaving.PinCause;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Random programs do the same unwoven on a thread as woven on a fiber. Set {@code weft.programs} and {@code weft.seed} for more. */
class DifferentialTest {
    private static final int BATCH = 200;
    private static final long FIRST_SEED = Long.getLong("weft.seed", 0);
    private static final long PROGRAMS = Long.getLong("weft.programs", BATCH);

    private enum Count {
        PROGRAMS_COMPARED,
        SKIPPED_AS_JAVAC_CRASHED,
        SKIPPED_AS_JAVAC_WROTE_BAD_CODE,
        WAITS_SUSPENDED,
        WAITS_PINNED,
        WAITS_PINNED_FOR_SIZE
    }

    private final Map<Count, Long> counts = new EnumMap<>(Count.class);

    @Test
    void theQuickRunUsesTheWholeGrammar() {
        Set<String> used = new HashSet<>();
        programs(0, BATCH).forEach(program -> used.addAll(program.used));

        assertThat(Grammar.SECTIONS.values().stream().flatMap(List::stream)).isSubsetOf(used);
    }

    @TestFactory
    Stream<DynamicTest> wovenAndUnwovenAgree(@TempDir Path temp) {
        long end = FIRST_SEED + PROGRAMS;
        Stream<DynamicTest> batches = LongStream.iterate(FIRST_SEED, seed -> seed < end, seed -> seed + BATCH)
                .mapToObj(seed -> dynamicTest(
                        "from seed " + seed, () -> compareAll(temp, programs(seed, Math.min(seed + BATCH, end)))));
        return Stream.concat(batches, Stream.of(dynamicTest("few are skipped", this::sumUp)));
    }

    private static List<RandomProgram> programs(long firstSeed, long endSeed) {
        return LongStream.range(firstSeed, endSeed).mapToObj(RandomProgram::new).toList();
    }

    private void sumUp() {
        System.out.println(PROGRAMS + " programs from seed " + FIRST_SEED + ": " + counts);
        assertThat(counts.get(Count.PROGRAMS_COMPARED)).isGreaterThanOrEqualTo(PROGRAMS * 3 / 4);
    }

    private void compareAll(Path temp, List<RandomProgram> programs) throws Exception {
        Batch batch = Batch.of(temp, programs);
        count(Count.SKIPPED_AS_JAVAC_CRASHED, programs.size() - batch.programs().size());
        assertAll(batch.programs().stream().map(program -> () -> {
            try {
                compare(batch, program);
            } catch (Exception | Error fault) {
                throw new AssertionError("seed " + program.seed + ":\n" + program.source, fault);
            }
        }));
    }

    private void compare(Batch batch, RandomProgram program) throws Exception {
        ClassLoader unwoven = batch.newLoader(name -> true);
        try {
            batch.verify(program, unwoven);
        } catch (VerifyError | ClassFormatError javacsOwn) {
            count(Count.SKIPPED_AS_JAVAC_WROTE_BAD_CODE, 1);
            return;
        }
        List<?> expected =
                (List<?>) Build.instantiate(unwoven, program.mainClass()).call();

        ClassLoader woven = batch.newLoader(program::leavesUnwoven);
        batch.verify(program, woven);
        Probe.Run<?> run = Probe.run(Build.instantiate(woven, program.mainClass()));

        assertThat(run.result()).isEqualTo(expected);
        checkPins(program, (List<?>) expected.get(1), run);
        count(Count.PROGRAMS_COMPARED, 1);
        count(Count.WAITS_SUSPENDED, run.suspensions().size());
        count(Count.WAITS_PINNED, run.pins().size());
    }

    /**
     * A wait under a construct that pins must pin. In a program woven whole no other may, and the report must name one of
     * those constructs.
     */
    private void checkPins(RandomProgram program, List<?> waits, Probe.Run<?> run) {
        assertThat(run.pinned()).hasSameSizeAs(waits);
        Iterator<PinCause> pins = run.pins().iterator();
        for (int wait = 0; wait < waits.size(); wait++) {
            List<?> constructs = (List<?>) waits.get(wait);
            if (!run.pinned().get(wait)) {
                assertThat(constructs)
                        .as("what suspended wait %d is under", wait)
                        .isEmpty();
                continue;
            }
            PinCause pin = pins.next();
            if (program.isLong() && pin.remedy().contains("too large")) {
                count(Count.WAITS_PINNED_FOR_SIZE, 1);
            } else if (program.isWovenWhole()) {
                assertThat(constructs)
                        .as("the cause of %s", pin)
                        .anyMatch(construct -> pin.remedy().contains((String) construct));
            }
        }
    }

    private void count(Count what, long more) {
        counts.merge(what, more, Long::sum);
    }
}
