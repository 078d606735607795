package dev.weft.weaver;

import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A token names the method that its call is meant for. If another tool diverts the call, as to a mock's answer, the
 * woven method that it reaches in its place finds no token of its own, and so pins.
 */
final class Tokens {
    private static final String CONTINUATION = "L" + Spi.CONTINUATION + ";";

    private final Map<MethodNode, String> lambdaBodies = new HashMap<>();

    Tokens(ClassNode type) {
        for (MethodNode method : type.methods) {
            for (Lambda lambda : Lambda.allIn(method)) {
                MethodNode body = lambda.bodyIn(type);
                if (body != null) {
                    lambdaBodies.putIfAbsent(body, lambda.instruction().name);
                }
            }
        }
    }

    /** The name that callers use, which for the body of a lambda is that of the method it implements. */
    String nameOf(MethodNode method) {
        return lambdaBodies.getOrDefault(method, method.name);
    }

    /** Pushes the continuation or null. These must be a method's first instructions: the run time checks their place. */
    static InsnList take(String name) {
        InsnList out = new InsnList();
        out.add(tokenOf(name));
        out.add(Spi.callStatic("enter", "(I)" + CONTINUATION));
        out.add(new InvokeDynamicInsnNode("unaltered", "(" + CONTINUATION + ")" + CONTINUATION, Spi.PROLOGUE));
        return out;
    }

    /** Pops the continuation. */
    static InsnList leaveFor(MethodInsnNode call) {
        InsnList out = new InsnList();
        out.add(tokenOf(call.name));
        out.add(Spi.call("arm", "(I)V"));
        return out;
    }

    private static LdcInsnNode tokenOf(String name) {
        return new LdcInsnNode(name.hashCode() | Integer.MIN_VALUE);
    }
}
