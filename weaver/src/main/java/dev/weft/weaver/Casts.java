package dev.weft.weaver;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Which types a class may cast a restored value to. Code can hold a value of a type that it has no access to. */
final class Casts {
    enum Access {
        ALLOWED,
        /** It depends on the module graph or on a class that is not here, so the site asks when it is linked. */
        ASK_AT_RUN_TIME,
        /** An inaccessible interface, for which the verifier accepts any object. */
        NEEDLESS,
        DENIED
    }

    private final ClassNode host;
    private final Hierarchy hierarchy;
    private final Set<String> named = new HashSet<>();

    Casts(ClassNode host, Hierarchy hierarchy) {
        this.host = host;
        this.hierarchy = hierarchy;
        for (MethodNode method : host.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode call) {
                    named.add(call.owner);
                } else if (instruction instanceof FieldInsnNode field) {
                    named.add(field.owner);
                } else if (instruction instanceof TypeInsnNode type) {
                    named.add(type.desc);
                }
            }
        }
    }

    Access accessTo(String typeName) {
        Type type = Type.getObjectType(typeName);
        if (type.getSort() == Type.ARRAY) {
            Type element = type.getElementType();
            Access access = element.getSort() == Type.OBJECT ? accessTo(element.getInternalName()) : Access.ALLOWED;
            return access == Access.NEEDLESS ? Access.DENIED : access;
        }
        if (named.contains(typeName) || ClassFiles.packageOf(typeName).equals(ClassFiles.packageOf(host.name))) {
            return Access.ALLOWED;
        }
        ClassHeader header = hierarchy.header(typeName);
        if (header == null) {
            return Access.ASK_AT_RUN_TIME;
        }
        if (!header.isPublic()) {
            return header.isInterface() ? Access.NEEDLESS : Access.DENIED;
        }
        ClassHeader own = hierarchy.header(host.name);
        boolean sameSource = own != null && own.source() == header.source();
        return sameSource || JdkModules.isExportedByBase(typeName) ? Access.ALLOWED : Access.ASK_AT_RUN_TIME;
    }
}
