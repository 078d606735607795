package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Weft's agent beside a tracing agent, and beside a debugger's. */
class OtherAgentsIT {
    private static final String JAR = System.getProperty("weft.agent");
    private static final String AGENT = "-javaagent:" + JAR;
    private static final String ADVISED_ONCE = "enter, wait, exit";

    /** The tracer puts a call at the start and the end of one method. Its options say how it goes about that. */
    private static final Map<String, String> TRACED = Map.of("Tracer", """
            import dev.weft.weaver.asm.*;
            import dev.weft.weaver.asm.tree.*;
            import java.lang.instrument.*;
            public class Tracer implements ClassFileTransformer {
                static Instrumentation jvm;
                public static void premain(String options, Instrumentation given) throws Exception {
                    jvm = given;
                    jvm.addTransformer(new Tracer(), options.contains("retransforming"));
                    if (options.contains("preloading")) Class.forName("Traced");
                }
                public byte[] transform(ClassLoader loader, String name, Class<?> again, java.security.ProtectionDomain domain, byte[] bytes) {
                    if (!"Traced".equals(name)) return null;
                    ClassNode type = new ClassNode();
                    new ClassReader(bytes).accept(type, 0);
                    for (MethodNode method : type.methods) {
                        if (!method.name.equals("work")) continue;
                        for (AbstractInsnNode node : method.instructions.toArray()) {
                            if (node.getOpcode() == Opcodes.RETURN) method.instructions.insertBefore(node, call("exit"));
                        }
                        method.instructions.insert(call("enter"));
                    }
                    ClassWriter writer = new ClassWriter(0);
                    type.accept(writer);
                    return writer.toByteArray();
                }
                static MethodInsnNode call(String advice) { return new MethodInsnNode(Opcodes.INVOKESTATIC, "Traced", advice, "()V"); }
            }""", "Traced", """
            import dev.weft.fiber.Fiber;
            public class Traced {
                static String log = "";
                static void enter() { log += "enter, "; }
                static void exit() { log += "exit"; }
                static void work() throws InterruptedException { Fiber.sleep(20); log += "wait, "; }
                public static void main(String[] arguments) throws Exception {
                    Tracer.jvm.retransformClasses(Traced.class);
                    // Linking the first sleep could outlast it, and a sleep that is over neither suspends nor pins.
                    Fiber.start(() -> { Fiber.sleep(20); return null; }).get();
                    System.out.println(Fiber.start(() -> { work(); return log; }).get());
                }
            }""");

    @TempDir
    Path temp;

    @Test
    void whatAPlainAgentAddsIsWovenInEitherOrder() throws Exception {
        Build build = traced();
        String tracer = agentOf("Tracer") + "=plain";

        run(build, tracer, AGENT).assertUnpinned(ADVISED_ONCE);
        run(build, AGENT, tracer).assertUnpinned(ADVISED_ONCE);
    }

    @Test
    void whatARetransformingAgentAddsIsWovenIfItComesFirstAndPinsIfItComesLast() throws Exception {
        Build build = traced();
        String tracer = agentOf("Tracer") + "=retransforming";

        run(build, tracer, AGENT).assertUnpinned(ADVISED_ONCE);
        Output last = run(build, AGENT, tracer);
        assertThat(last.out().lines()).containsExactly(ADVISED_ONCE);
        assertThat(last.err()).contains("pinned", "Traced.work", "another tool");
    }

    @Test
    void aClassThatWasLoadedBeforeWeftsAgentCanStillBeRetransformed() throws Exception {
        Output output = run(traced(), agentOf("Tracer") + "=retransforming,preloading", AGENT);

        assertThat(output.out().lines()).containsExactly(ADVISED_ONCE);
    }

    @Test
    void aHotSwapIsRefusedOnlyIfItChangesWhatFramesSave() throws Exception {
        String template =
                "class Swapped { long run(int a, long b) throws Exception { dev.weft.fiber.Fiber.sleep(1); return %s; } }";
        Build host = Build.of(temp, Map.of("Swapped", template.formatted("a + 1"), "Debugger", """
                import java.lang.instrument.*;
                import java.nio.file.*;
                public class Debugger {
                    static Instrumentation jvm;
                    public static void premain(String options, Instrumentation given) { jvm = given; }
                    public static void main(String[] files) throws Exception {
                        for (String file : files) {
                            try {
                                jvm.redefineClasses(new ClassDefinition(Swapped.class, Files.readAllBytes(Path.of(file))));
                                System.out.print("swapped ");
                            } catch (UnsupportedOperationException e) { System.out.print("refused "); }
                        }
                    }
                }"""));
        Build safe = Build.of(temp, Map.of("Swapped", "\n" + template.formatted("a * 2")));
        Build unsafe = Build.of(temp, Map.of("Swapped", template.formatted("a + b")));

        Output output = Output.ofJava(
                temp,
                AGENT,
                agentOf("Debugger"),
                "-cp",
                withWeft(host),
                "Debugger",
                safe.file("Swapped").toString(),
                unsafe.file("Swapped").toString());

        assertThat(output).isEqualTo(new Output(0, "swapped refused ", ""));
    }

    private Build traced() throws IOException {
        return Build.of(temp, TRACED, "-cp", JAR + File.pathSeparator + Build.joined(Build.WEFT));
    }

    private Output run(Build build, String firstAgent, String secondAgent) throws Exception {
        String path = withWeft(build) + File.pathSeparator + JAR;
        return Output.ofJava(temp, firstAgent, secondAgent, "-cp", path, "Traced")
                .assertSuccess();
    }

    /** The option that starts a class of the class path as an agent. */
    private String agentOf(String className) throws IOException {
        Path file = temp.resolve("agent.jar");
        try (FileSystem jar = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
            Files.writeString(
                    Files.createDirectory(jar.getPath("META-INF")).resolve("MANIFEST.MF"),
                    "Premain-Class: " + className + "\nCan-Redefine-Classes: true\nCan-Retransform-Classes: true\n");
        }
        return "-javaagent:" + file;
    }

    private static String withWeft(Build build) {
        return build.classes() + File.pathSeparator + Build.joined(Build.WEFT);
    }
}
