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
    /** Follows the protocol by hand: a fiber's root, which arms the first frame, or the protocol's own code. */
    PROTOCOL,
    /** Takes the token by hand, and so counts as woven. */
    HAND_WOVEN;

    static MethodRole of(ClassNode type, MethodNode method) {
        if (type.name.startsWith(Spi.PACKAGE) || arms(method)) {
            return PROTOCOL;
        }
        if (type.name.startsWith(Spi.WEFT) && takesToken(method)) {
            return HAND_WOVEN;
        }
        if (method.name.startsWith("<")) {
            return INITIALISER;
        }
        return (method.access & Opcodes.ACC_SYNCHRONIZED) != 0 ? SYNCHRONIZED : ORDINARY;
    }

    private static boolean takesToken(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getOpcode() >= 0) {
                return instruction instanceof MethodInsnNode call
                        && call.owner.equals(Spi.CONTINUATION)
                        && call.name.equals("enter");
            }
        }
        return false;
    }

    /** A root is a method of a continuation that calls {@code arm()} and then {@code isSuspending()}. */
    private static boolean arms(MethodNode method) {
        boolean armed = false;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call) {
                if (armed && call.name.equals("isSuspending") && call.desc.equals("()Z")) {
                    return true;
                }
                armed |= call.name.equals("arm") && call.desc.equals("()V");
            }
        }
        return false;
    }
}
