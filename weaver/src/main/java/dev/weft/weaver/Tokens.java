package dev.weft.weaver;

import java.util.HashSet;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A token names the one method that its call is meant for, and the run time computes the same numbers. If another tool
 * diverts the call, as to a mock's answer, the woven method that it reaches finds no token of its own, and so pins.
 */
final class Tokens {
    private final ClassNode type;
    private final Set<String> woven;
    private final Set<MethodNode> lambdaBodies = new HashSet<>();

    /** @param woven the signatures of the class's woven methods */
    Tokens(ClassNode type, Set<String> woven) {
        this.type = type;
        this.woven = woven;
        for (MethodNode method : type.methods) {
            for (Lambda lambda : Lambda.allIn(method)) {
                MethodNode body = lambda.bodyIn(type);
                if (body != null) {
                    lambdaBodies.add(body);
                }
            }
        }
    }

    /** The lambdas of a nest share a token, since the nest is all that a lambda's class shows of its body. */
    int of(MethodNode method) {
        return lambdaBodies.contains(method)
                ? of(Objects.requireNonNullElse(type.nestHostClass, type.name), "")
                : of(type.name, method.name + method.desc);
    }

    /** The token for a call that is sure to land in a woven method. The run time must be asked about any other. */
    OptionalInt ofTarget(MethodInsnNode call) {
        if (Spi.isSuspend(call)) {
            return OptionalInt.of(of(call.owner, call.name + call.desc));
        }
        MethodNode target = woven.contains(call.name + call.desc) ? OwnCalls.boundTarget(type, call) : null;
        return target == null ? OptionalInt.empty() : OptionalInt.of(of(target));
    }

    private static int of(String owner, String method) {
        return (owner.replace('/', '.').hashCode() * 0x9E3779B9 + method.hashCode()) << 1 | Integer.MIN_VALUE;
    }
}
