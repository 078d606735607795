package dev.weft.weaver;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the marks that users put on code. */
final class Annotations {
    private Annotations() {}

    static boolean isDeclaredSuspendable(ClassNode type, MethodNode method) {
        return method.exceptions.contains(Spi.SUSPEND_EXECUTION)
                || find(method.invisibleAnnotations, Spi.SUSPENDABLE) != null
                || find(type.invisibleAnnotations, Spi.SUSPENDABLE) != null;
    }

    static @Nullable AnnotationNode find(@Nullable List<AnnotationNode> annotations, String descriptor) {
        if (annotations != null) {
            for (AnnotationNode annotation : annotations) {
                if (annotation.desc.equals(descriptor)) {
                    return annotation;
                }
            }
        }
        return null;
    }
}
