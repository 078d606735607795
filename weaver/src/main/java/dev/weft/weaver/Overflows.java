package dev.weft.weaver;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.MethodNode;

/**
 * What passed a limit of the JVM in earlier attempts at one class, and so must stay unwoven. If it overflows even then,
 * the class cannot be made safe.
 */
final class Overflows {
    private final Object file;
    private final Set<String> methods = new HashSet<>();
    private boolean constantPool;

    Overflows(Object file) {
        this.file = file;
    }

    void add(MethodTooLargeException overflow) {
        if (!methods.add(overflow.getMethodName() + overflow.getDescriptor())) {
            throw new WeavingException(
                    file, overflow.getMethodName() + " is too large to count its locks; split the method", overflow);
        }
    }

    void add(ClassTooLargeException overflow) {
        if (constantPool) {
            throw new WeavingException(file, "its constant pool is full; split the class", overflow);
        }
        constantPool = true;
    }

    Pin.@Nullable Reason obstacleTo(MethodNode method) {
        if (constantPool) {
            return Pin.Reason.POOL_FULL;
        }
        return methods.contains(method.name + method.desc) ? Pin.Reason.TOO_LARGE : null;
    }
}
