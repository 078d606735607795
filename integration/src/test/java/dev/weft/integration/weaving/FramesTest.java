package dev.weft.integration.weaving;

import static dev.weft.integration.weaving.Probe.later;
import static dev.weft.integration.weaving.Probe.pause;
import static dev.weft.integration.weaving.Probe.suspending;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A frame comes back as it was. This class is woven by the Maven plugin. */
class FramesTest {
    private static final List<String> BUILT = new ArrayList<>();

    private int counter;

    @Test
    void codeBeforeAWaitRunsOnce() throws Exception {
        assertThat(suspending(() -> {
                    counter++;
                    pause();
                    return counter;
                }))
                .isOne();
    }

    private static final class Named {
        private final String name;

        Named(String name) {
            this.name = name;
        }

        String afterPause(Runnable first) {
            first.run();
            pause();
            return name;
        }
    }

    private record InRecord(Named named) {
        String call() {
            return named.afterPause(() -> {});
        }
    }

    private static final class InClass {
        private final Named named = new Named("original");

        String call() {
            return named.afterPause(this::swap);
        }

        private void swap() {
            try {
                Field field = InClass.class.getDeclaredField("named");
                field.setAccessible(true);
                field.set(this, new Named("swapped"));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("named", e);
            }
        }
    }

    @Test
    void aCallResumesInTheReceiverThatAFinalFieldHeld() throws Exception {
        assertThat(suspending(() -> new InRecord(new Named("component")).call()))
                .isEqualTo("component");
        assertThat(suspending(() -> new InClass().call())).isEqualTo("original");
    }

    @Test
    void localsOfEveryKindSurvive() throws Exception {
        float oddNan = Float.intBitsToFloat(0x7fc00123);

        assertThat(suspending(() -> kept(null, -7, Long.MIN_VALUE + 1, -0.0, oddNan, 'x', true)))
                .containsExactly(null, -7, Long.MIN_VALUE + 1, -0.0, 0x7fc00123, 'x', true, -0.0, -7, null);
    }

    private static List<Object> kept(String none, int i, long l, double d, float f, char c, boolean b) {
        double lateDouble = d;
        int lateInt = i;
        String lateNone = none;
        pause();
        return Arrays.asList(none, i, l, d, Float.floatToRawIntBits(f), later(c), b, lateDouble, lateInt, lateNone);
    }

    @Test
    void localsSurviveInEveryOrder(@TempDir Path temp) throws Exception {
        List<String> locals =
                List.of("Object o = null;", "int i = n + 1;", "long l = n - (1L << 40);", "double d = n + 0.5;");
        StringBuilder blocks = new StringBuilder();
        for (String order : ordersOf(locals)) {
            blocks.append("{ %s Probe.pause(); all.add(o + \" \" + i + \" \" + l + \" \" + d); }".formatted(order));
        }
        Build build = Build.of(temp, Map.of("Main", """
                import dev.weft.integration.weaving.Probe;
                import java.util.*;
                public class Main implements java.util.concurrent.Callable<List<String>> {
                    public List<String> call() { List<String> all = new ArrayList<>(); int n = all.size(); %s return all; }
                }""".formatted(blocks)));

        Probe.Run<?> run = build.weave().run("Main");

        assertThat(run.result()).isEqualTo(Collections.nCopies(24, "null 1 -1099511627776 0.5"));
        assertThat(run.suspensions()).hasSize(24);
    }

    private static List<String> ordersOf(List<String> parts) {
        List<String> orders = new ArrayList<>();
        for (String first : parts) {
            List<String> rest = new ArrayList<>(parts);
            rest.remove(first);
            ordersOf(rest).forEach(order -> orders.add(first + order));
        }
        return parts.isEmpty() ? List.of("") : orders;
    }

    @Test
    void aLoopCounterIsNotMistakenForItsFirstValue() throws Exception {
        assertThat(suspending(() -> {
                    long sum = 5;
                    for (int i = 0; i < 4 && counter++ < 100; i++) {
                        sum += later(i);
                    }
                    return sum;
                }))
                .isEqualTo(11);
    }

    static final class Outer {
        static {
            BUILT.add("Outer.<clinit>");
        }

        Outer(long first, Inner inner, String last) {
            BUILT.add("Outer " + first + " " + inner.value + " " + last);
        }
    }

    static final class Inner {
        static {
            BUILT.add("Inner.<clinit>");
        }

        final String value;

        Inner(String value) {
            this.value = value;
            BUILT.add("Inner " + value);
        }
    }

    @Test
    void objectsAreBuiltFromReceivedValuesInUnwovenOrder() throws Exception {
        suspending(() -> new Outer(received(1L), new Inner(counter == 0 ? received("b") : "no"), received("c")));

        assertThat(BUILT).containsExactly("Outer.<clinit>", "1", "Inner.<clinit>", "b", "Inner b", "c", "Outer 1 b c");
    }

    private static <T> T received(T value) {
        BUILT.add(String.valueOf(value));
        return later(value);
    }

    @Test
    void onlyTheNarrowerCatchRuns() throws Exception {
        assertThat(suspending(() -> {
                    try {
                        return failLater();
                    } catch (FileNotFoundException e) {
                        return later("narrow");
                    } catch (IOException e) {
                        return later("wide");
                    }
                }))
                .isEqualTo("narrow");
    }

    private static String failLater() throws IOException {
        pause();
        throw new FileNotFoundException();
    }

    static IntStream mixesOfFailures() {
        return IntStream.range(0, 1 << 6);
    }

    @ParameterizedTest
    @MethodSource("mixesOfFailures")
    void nestedHandlersRunAsOnAThread(int failures) throws Exception {
        assertThat(suspending(() -> nested(failures))).isEqualTo(nested(failures));
    }

    private static List<String> nested(int failures) {
        List<String> log = new ArrayList<>();
        try {
            try {
                step(0, failures, log);
            } catch (IllegalStateException outer) {
                try {
                    step(1, failures, log);
                } catch (IllegalStateException inner) {
                    step(2, failures, log);
                    log.add(inner.getMessage());
                } finally {
                    step(3, failures, log);
                }
                step(4, failures, log);
                log.add(outer.getMessage());
            } finally {
                step(5, failures, log);
            }
        } catch (IllegalStateException escaped) {
            log.add("escaped " + escaped.getMessage());
        }
        return log;
    }

    private static void step(int number, int failures, List<String> log) {
        log.add("step " + number);
        if (later((failures >> number & 1) == 1)) {
            throw new IllegalStateException("failure " + number);
        }
    }

    @Test
    void aThousandFramesSuspendTogether() throws Exception {
        assertThat(suspending(() -> sumTo(1000))).isEqualTo(500_500);
    }

    private static long sumTo(int n) {
        return n == 0 ? later(0) : n + sumTo(n - 1);
    }

    @Test
    void aStackOverflowLeavesTheFiberAbleToSuspend() throws Exception {
        assertThat(suspending(() -> {
                    try {
                        return sumTo(-1);
                    } catch (StackOverflowError e) {
                        return sumTo(3);
                    }
                }))
                .isEqualTo(6);
    }

    @Test
    void aNullReceiverThrowsAndTheFiberGoesOn() throws Exception {
        FramesTest absent = null;

        assertThat(suspending(() -> {
                    try {
                        return absent.first().toString();
                    } catch (NullPointerException e) {
                        return later("caught");
                    }
                }))
                .isEqualTo("caught");
    }

    @Test
    void tracesShowTrueNamesAndLinesWhileSuspendedAndAfter() throws Exception {
        Probe.Run<List<String>> run = Probe.run(this::first);

        assertThat(run.result()).isEqualTo(first()).hasSize(3);
        assertThat(ownPlaces(run.suspensions().get(0))).isEqualTo(run.result());
    }

    private List<String> first() {
        return second(3);
    }

    private List<String> second(long frames) {
        return third().stream().limit(frames).toList();
    }

    private List<String> third() {
        return later(true) ? ownPlaces(List.of(new Throwable().getStackTrace())) : List.of();
    }

    private static List<String> ownPlaces(List<StackTraceElement> frames) {
        return frames.stream()
                .filter(frame -> List.of("first", "second", "third").contains(frame.getMethodName()))
                .map(frame -> frame.getFileName() + " " + frame.getMethodName() + " " + frame.getLineNumber())
                .toList();
    }
}
