package dev.weft.weaver;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Whether a method's frame could be saved at all. Waiting spreads to callers only through an ordinary method. */
enum MethodRole {
    ORDINARY,
    /** A constructor or a class initialiser, which cannot be called a second time. */
    INITIALISER,
    SYNCHRONIZED,
    /** Follows the protocol by hand: a fiber's root, which asks {@code isRootSuspended}, or the protocol's own code. */
    PROTOCOL,
    /** Takes the token by hand, and so counts as woven. */
    HAND_WOVEN;

    static MethodRole of(ClassNode type, MethodNode method) {
        if (type.name.startsWith(Spi.PACKAGE)) {
            return PROTOCOL;
        }
        if (type.name.startsWith(Spi.WEFT)) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode call && call.owner.startsWith(Spi.WEFT)) {
                    if (call.name.equals("isRootSuspended")) {
                        return PROTOCOL;
                    }
                    if (call.name.equals("enter") && call.owner.equals(Spi.CONTINUATION)) {
                        return HAND_WOVEN;
                    }
                }
            }
        }
        if (method.name.startsWith("<")) {
            return INITIALISER;
        }
        return (method.access & Opcodes.ACC_SYNCHRONIZED) != 0 ? SYNCHRONIZED : ORDINARY;
    }
}
