package dev.weft.weaver;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** The final fields of a class that only its constructors write. Before Java 9 the JVM let any of its methods do so. */
final class FixedFields {
    private final Set<List<String>> fields = new HashSet<>();
    private final boolean ofRecord;

    FixedFields(ClassNode type) {
        ofRecord = "java/lang/Record".equals(type.superName);
        for (FieldNode field : type.fields) {
            if ((field.access & Opcodes.ACC_FINAL) != 0) {
                fields.add(List.of(type.name, field.name, field.desc));
            }
        }
        for (MethodNode method : type.methods) {
            if (method.name.equals("<init>")) {
                continue;
            }
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction.getOpcode() == Opcodes.PUTFIELD) {
                    fields.remove(keyOf((FieldInsnNode) instruction));
                }
            }
        }
    }

    boolean contains(FieldInsnNode access) {
        return fields.contains(keyOf(access)) || isStubsHandler(access);
    }

    /** For one of these fields. Reflection cannot change a record's, and a stub's is Weft's own. */
    boolean isBeyondReflection(FieldInsnNode access) {
        return ofRecord || isStubsHandler(access);
    }

    private static boolean isStubsHandler(FieldInsnNode access) {
        return access.owner.equals(StubEmitter.STUB.getInternalName()) && access.name.equals("handler");
    }

    private static List<String> keyOf(FieldInsnNode access) {
        return List.of(access.owner, access.name, access.desc);
    }
}
