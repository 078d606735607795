package dev.weft.weaver;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * What other classes need to know of a class.
 *
 * @param methods access flags by signature, which is the name followed by the descriptor
 */
record ClassHeader(
        String name,
        int access,
        @Nullable String superName,
        List<String> interfaces,
        Map<String, Integer> methods,
        boolean markedFunctional,
        CodeSource source) {

    static ClassHeader read(byte[] bytes, CodeSource source) {
        ClassNode type = ClassFiles.toTree(ClassFiles.consult(bytes), ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        Map<String, Integer> methods = new LinkedHashMap<>();
        for (MethodNode method : type.methods) {
            methods.put(method.name + method.desc, method.access);
        }
        boolean functional = Annotations.find(type.visibleAnnotations, "Ljava/lang/FunctionalInterface;") != null;
        return new ClassHeader(type.name, type.access, type.superName, type.interfaces, methods, functional, source);
    }

    boolean isInterface() {
        return (access & Opcodes.ACC_INTERFACE) != 0;
    }

    boolean isPublic() {
        return (access & Opcodes.ACC_PUBLIC) != 0;
    }

    boolean isJdk() {
        return source == JdkSource.INSTANCE;
    }

    boolean declares(String signature) {
        return methods.containsKey(signature);
    }

    boolean declaresVirtual(String signature) {
        return declares(signature) && !has(signature, Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE);
    }

    boolean declaresAbstract(String signature) {
        return has(signature, Opcodes.ACC_ABSTRACT);
    }

    private boolean has(String signature, int anyOfFlags) {
        return (methods.getOrDefault(signature, 0) & anyOfFlags) != 0;
    }
}
