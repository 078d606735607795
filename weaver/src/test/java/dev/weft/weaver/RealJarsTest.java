package dev.weft.weaver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/** Weaves whole libraries as if every call in them could wait, and has the JVM verify each class. */
class RealJarsTest {
    private static final Waits EVERY_CALL = (call, declared) -> !call.name.equals("<init>");

    @ParameterizedTest
    @ValueSource(
            strings = {"com/google/common/base/Joiner", "com/fasterxml/jackson/databind/ObjectMapper", "kotlin/Unit"})
    void everyClassVerifiesAndKeepsItsDebugInformation(String member) throws IOException, ClassNotFoundException {
        ClassPath classPath = new LoaderClassPath(getClass().getClassLoader(), ClassFinder.forThisJvm());
        Hierarchy hierarchy = new Hierarchy(classPath);
        Map<String, byte[]> originals = new HashMap<>();
        Map<String, byte[]> classes = new ConcurrentHashMap<>();
        AtomicInteger methods = new AtomicInteger();
        try (CodeSource jar = classPath.sourceOf(member)) {
            for (String name : jar.classNames()) {
                originals.put(name, jar.read(name));
            }
        }
        originals.entrySet().parallelStream().forEach(original -> {
            WovenClass woven = ClassWeaver.weave(original.getKey(), original.getValue(), hierarchy, EVERY_CALL);
            classes.put(original.getKey().replace('/', '.'), woven.bytes());
            methods.addAndGet(woven.wovenMethods());
            assertDebugInformationSurvives(original.getValue(), woven.bytes());
        });

        assertThat(methods).hasValueGreaterThan(4000);
        verify(classes);
    }

    /** The methods that weaving adds come last. */
    private static void assertDebugInformationSurvives(byte[] original, byte[] woven) {
        List<String> expected = debugInformation(original);

        assertThat(debugInformation(woven).subList(0, expected.size())).isEqualTo(expected);
    }

    private static List<String> debugInformation(byte[] classFile) {
        ClassNode type = ClassFiles.parse("a class", classFile, ClassReader.SKIP_FRAMES);
        List<String> all = new ArrayList<>();
        all.add(String.join(" ", type.name, type.signature, type.sourceFile, type.sourceDebug));
        for (MethodNode method : type.methods) {
            all.add(String.join(" ", method.name, method.desc, method.signature, "throws " + method.exceptions));
            Set<Integer> lines = new TreeSet<>();
            Map<AbstractInsnNode, Integer> offsets = new HashMap<>();
            int instructions = 0;
            for (AbstractInsnNode node : method.instructions) {
                if (node instanceof LineNumberNode number) {
                    lines.add(number.line);
                }
                offsets.put(node, node.getOpcode() < 0 ? instructions : instructions++);
            }
            all.add("lines " + lines);
            for (LocalVariableNode local :
                    Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of())) {
                String scope = offsets.get(local.start) == 0 ? "from the start" : "later";
                all.add(String.join(" ", "slot " + local.index, local.name, local.desc, local.signature, scope));
            }
        }
        return all;
    }

    @Test
    void theCheckItselfRejectsABadClass() {
        ClassWriter type = new ClassWriter(0);
        type.visit(Opcodes.V17, 0, "Bad", null, "java/lang/Object", null);
        MethodVisitor method = type.visitMethod(Opcodes.ACC_STATIC, "run", "()I", null, null);
        method.visitInsn(Opcodes.RETURN);
        method.visitMaxs(0, 0);

        assertThatThrownBy(() -> verify(Map.of("Bad", type.toByteArray()))).isInstanceOf(VerifyError.class);
    }

    @SuppressWarnings("ReturnValueIgnored") // Reflecting on a class links it, which verifies it but runs none of it.
    private static void verify(Map<String, byte[]> classes) throws ClassNotFoundException {
        ClassLoader loader = new ClassLoader(RealJarsTest.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] bytes = classes.get(name);
                if (bytes == null) {
                    return super.loadClass(name, resolve);
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        };
        for (String name : classes.keySet()) {
            loader.loadClass(name).getDeclaredConstructors();
        }
    }
}
