package dev.weft.weaver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Weaves whole libraries as if every call in them could wait, and has the JVM verify each class. */
class RealJarsTest {
    private static final Waits EVERY_CALL = (call, declared) -> !call.name.equals("<init>");

    @ParameterizedTest
    @ValueSource(
            strings = {"com/google/common/base/Joiner", "com/fasterxml/jackson/databind/ObjectMapper", "kotlin/Unit"})
    void everyClassVerifies(String member) throws IOException, ClassNotFoundException {
        ClassPath classPath = new LoaderClassPath(getClass().getClassLoader());
        Hierarchy hierarchy = new Hierarchy(classPath);
        Map<String, byte[]> classes = new HashMap<>();
        int methods = 0;
        try (CodeSource jar = classPath.sourceOf(member)) {
            for (String name : jar.classNames()) {
                WovenClass woven = ClassWeaver.weave(name, jar.read(name), hierarchy, EVERY_CALL);
                classes.put(name.replace('/', '.'), woven.bytes());
                methods += woven.wovenMethods();
            }
        }

        assertThat(methods).isGreaterThan(4000);
        verify(classes);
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
