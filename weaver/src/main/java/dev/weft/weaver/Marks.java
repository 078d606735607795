package dev.weft.weaver;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The methods of a class that a mark covers: the marked ones, and the bodies of their lambdas, however nested. */
final class Marks {
    private final Set<MethodNode> covered = new HashSet<>();

    Marks(ClassNode type) {
        Deque<MethodNode> pending = new ArrayDeque<>();
        for (MethodNode method : type.methods) {
            if (Annotations.isDeclaredSuspendable(type, method)) {
                covered.add(method);
                pending.push(method);
            }
        }
        while (!pending.isEmpty()) {
            for (Lambda lambda : Lambda.allIn(pending.pop())) {
                MethodNode body = lambda.bodyIn(type);
                if (body != null && covered.add(body)) {
                    pending.push(body);
                }
            }
        }
    }

    boolean cover(MethodNode method) {
        return covered.contains(method);
    }
}
