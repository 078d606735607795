package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Another tool puts a call at the start of a method that is already woven. */
class AlteredCodeTest {
    private Build build;

    @BeforeEach
    void weave(@TempDir Path temp) throws IOException {
        build = Build.of(temp, Map.of("A", """
                import static dev.weft.integration.weaving.Probe.*;
                public class A implements java.util.concurrent.Callable<String> {
                    static String log = "";
                    static void count() { log += "advice "; }
                    static void waiting() { log += later("waiting advice "); }
                    static void advised(String text) { log += later(text); }
                    public String call() { advised("body "); return log + later("end"); }
                    static class Twin { static void advised() { log += later("twin "); } }
                }""")).weave();
    }

    @Test
    void itRunsOnceAndOnlyThatMethodPins() throws Exception {
        advise("A", "count");
        Probe.Run<?> run = build.run("A");

        assertThat(run.result()).isEqualTo("advice body end");
        assertThat(run.pins()).singleElement().asString().contains("A.advised(A.java:6)", "another tool");
        assertThat(run.suspensions()).hasSize(1);
    }

    @Test
    void aWaitInThatCallPinsToo() throws Exception {
        advise("A", "waiting");
        Probe.Run<?> run = build.run("A");

        assertThat(run.result()).isEqualTo("waiting advice body end");
        assertThat(run.pins()).hasSize(2);
    }

    /** As when a mock delegates to a fake. */
    @Test
    void soDoesOneInAMethodOfTheSameName() throws Exception {
        advise("A$Twin", "advised");

        Probe.Run<?> run = build.run("A");

        assertThat(run.result()).isEqualTo("twin body end");
        assertThat(run.pins()).hasSize(2);
    }

    private void advise(String owner, String advice) throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(build.file("A"))).accept(type, 0);
        for (MethodNode method : type.methods) {
            if (method.name.equals("advised")) {
                method.instructions.insert(new MethodInsnNode(Opcodes.INVOKESTATIC, owner, advice, "()V"));
            }
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        Files.write(build.file("A"), writer.toByteArray());
    }
}
