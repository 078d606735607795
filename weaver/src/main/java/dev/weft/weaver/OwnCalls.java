package dev.weft.weaver;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Recognises the calls whose target is certain when a class is woven. Any other class may yet be replaced. */
final class OwnCalls {
    private static final int NOT_OVERRIDABLE = Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL;

    private OwnCalls() {}

    /** The method of {@code type} that the call is sure to land in, if any. */
    static @Nullable MethodNode boundTarget(ClassNode type, MethodInsnNode call) {
        if (call.owner.equals(type.name)) {
            for (MethodNode method : type.methods) {
                if (method.name.equals(call.name) && method.desc.equals(call.desc)) {
                    boolean bound = (method.access & NOT_OVERRIDABLE) != 0 || (type.access & Opcodes.ACC_FINAL) != 0;
                    return bound ? method : null;
                }
            }
        }
        return null;
    }
}
