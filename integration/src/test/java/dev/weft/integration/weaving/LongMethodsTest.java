package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** Code that weaving takes past the 32 KB that a short jump reaches, or past a limit of the JVM. */
class LongMethodsTest {
    private static final String WAIT = "sum += one();";
    private static final String THREE_BYTES = "sum++;";

    @TempDir
    Path temp;

    @Test
    void wideningSomeJumpsPutsNoBackwardOneOutOfReach() throws Exception {
        assertSuspends(build(WAIT.repeat(600)), "600");
    }

    @Test
    void aWidenedConditionalKeepsTheTypeOfAnObjectMadeJustBefore() throws Exception {
        Build build = build("""
                StringBuilder made = new StringBuilder(sum == 0 ? "kept" : "");
                if (sum == 0) { %s }
                sum += made.length();""".formatted(THREE_BYTES.repeat(10_900) + WAIT.repeat(4)));

        assertSuspends(build, "10908");
    }

    /** The switch holds a {@code try}, so javac keeps the uninitialised object in locals meanwhile. */
    @Test
    void aConditionalIsWidenedWhileAnObjectIsUninitialised() throws Exception {
        Build build = build("""
                sum += new StringBuilder(sum == 0 ? switch (sum) { default -> { %s yield "four"; } } : "").length();
                sum += one();""".formatted(THREE_BYTES.repeat(11_000)));

        assertSuspends(build, "5");
    }

    @Test
    void aLoopThatJavacHadToWidenStillTurns() throws Exception {
        assertSuspends(build("do { %s } while (sum < 20_000);".formatted(THREE_BYTES.repeat(11_000) + WAIT)), "22002");
    }

    @Test
    void aMethodThatWouldPassTheLimitPins() throws Exception {
        Probe.Run<?> run = build(WAIT.repeat(1500)).weave().run("Main");

        assertThat(run.result()).isEqualTo("1500");
        assertThat(run.pins())
                .hasSize(1500)
                .first()
                .asString()
                .contains("Main.call(Main.java:3)", "method is too large");
    }

    @Test
    void aClassWhoseConstantPoolWouldOverflowPins() throws Exception {
        Build build = build(WAIT);
        ClassReader reader = new ClassReader(Files.readAllBytes(build.file("Main")));
        ClassWriter padded = new ClassWriter(reader, 0);
        reader.accept(padded, 0);
        for (int item = reader.getItemCount(); item < 65_500; item++) {
            padded.newConst(1_000_000 + item);
        }
        Files.write(build.file("Main"), padded.toByteArray());

        Probe.Run<?> run = build.weave().run("Main");

        assertThat(run.result()).isEqualTo("1");
        assertThat(run.pins()).singleElement().asString().contains("Main.one(Main.java:2)", "class is too large");
    }

    private static void assertSuspends(Build build, String result) throws Exception {
        Probe.Run<?> run = build.weave().run("Main");

        assertThat(run.result()).isEqualTo(result);
        assertThat(run.pins()).isEmpty();
        assertThat(run.suspensions()).isNotEmpty();
    }

    private Build build(String code) throws IOException {
        return Build.of(temp, Map.of("Main", """
                public class Main implements java.util.concurrent.Callable<String> {
                    static int one() { return dev.weft.integration.weaving.Probe.later(1); }
                    public String call() { int sum = 0; %s return "" + sum; }
                }""".formatted(code)));
    }
}
