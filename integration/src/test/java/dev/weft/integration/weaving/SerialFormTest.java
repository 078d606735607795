package dev.weft.integration.weaving;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Serializable method references suspend, and a woven program writes the same bytes for them as an unwoven one. */
class SerialFormTest {
    private static final Map<String, String> SOURCES = Map.of("Main", """
            import static dev.weft.integration.weaving.Probe.later;
            import java.io.*;
            import java.util.*;
            import java.util.function.*;
            public class Main implements java.util.concurrent.Callable<String> {
                interface Wide { Object apply(String text, long times); }
                interface Narrow { CharSequence apply(String text, long times); }
                interface Both extends Wide, Narrow, Serializable { String apply(String text, long times); }
                interface Tag {}
                interface Named extends Serializable {
                    default String name() { return later("named"); }
                    static Supplier<String> of(Named named) { return (Supplier<String> & Serializable) named::name; }
                }
                static class Parent implements Serializable {
                    private static final long serialVersionUID = 1;
                    String inherited() { return later("parent"); }
                    Supplier<String> secretly() { return (Supplier<String> & Serializable) this::secret; }
                    private String secret() { return later("secret"); }
                }
                static class Child extends Parent implements Named {}
                static int twice(int n) { return 2 * later(n); }
                static String repeat(String text, long times) { return later(text).repeat((int) times); }
                static Function<Integer, Object> unboxing() { return (Function<Integer, Object> & Tag & Serializable) Main::twice; }

                private final StringBuilder log = new StringBuilder();

                @SuppressWarnings("unchecked")
                <T> T copy(T value) throws Exception {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(value); }
                    log.append(HexFormat.of().formatHex(bytes.toByteArray())).append('\\n');
                    return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
                }

                @dev.weft.fiber.Suspendable
                public String call() throws Exception {
                    Child child = new Child();
                    Both both = copy((Both) Main::repeat);
                    return List.of(
                            copy(unboxing()).apply(21), copy(unboxing()) instanceof Tag, unboxing() == unboxing(),
                            copy((Supplier<String> & Serializable) child::inherited).get(),
                            copy((Function<Child, String> & Serializable) Child::inherited).apply(child),
                            copy(child.secretly()).get(), copy(Named.of(child)).get(),
                            both.apply("a", 1), ((Wide) both).apply("b", 2), ((Narrow) both).apply("c", 3)) + "\\n" + log;
                }
            }""");

    @Test
    void referencesOfEveryKindKeepTheirFormAndSuspend(@TempDir Path temp) throws Exception {
        Build build = Build.of(temp, SOURCES);
        String unwoven = callOnThisThread(build);

        Probe.Run<?> run = build.weave().run("Main");

        assertThat(unwoven).startsWith("[42, true, true, parent, parent, secret, named, a, bb, ccc]");
        assertThat(run.result()).isEqualTo(unwoven);
        assertThat(run.pins()).isEmpty();
        assertThat(run.suspensions()).hasSize(8);
    }

    @Test
    void aReferenceWhoseClassesWereRenamedAfterWeavingPins(@TempDir Path temp) throws Exception {
        Build build = Build.of(temp, Map.of("Main", """
                public class Main implements java.util.concurrent.Callable<String> {
                    static String nap() { return dev.weft.integration.weaving.Probe.later("rested"); }
                    public String call() { Job job = Main::nap; return job.work(); }
                }
                interface Job extends java.io.Serializable { String work(); }""")).weave();
        Remapper renaming = new SimpleRemapper(Opcodes.ASM9, "Job", "Task");
        for (String name : List.of("Main", "Job")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(Files.readAllBytes(build.file(name))).accept(new ClassRemapper(writer, renaming), 0);
            Files.write(build.file(renaming.mapType(name)), writer.toByteArray());
        }

        Probe.Run<?> run = build.run("Main");

        assertThat(run.result()).isEqualTo("rested");
        assertThat(run.pins()).hasSize(1);
    }

    private static String callOnThisThread(Build build) throws Exception {
        try (URLClassLoader loader = build.newLoader()) {
            return (String) Build.instantiate(loader, "Main").call();
        }
    }
}
