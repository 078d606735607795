package dev.weft.weaver;

import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The type of a local or an operand, as the verifier sees it.
 *
 * @param item as in ASM's frames: a constant of {@link Opcodes}, a class name, or the label of a {@code new}
 */
record VerifierType(Object item) {
    static final VerifierType TOP = new VerifierType(Opcodes.TOP);
    static final VerifierType INT = new VerifierType(Opcodes.INTEGER);

    static VerifierType of(Type type) {
        return new VerifierType(
                switch (type.getSort()) {
                    case Type.OBJECT, Type.ARRAY -> type.getInternalName();
                    case Type.LONG -> Opcodes.LONG;
                    case Type.FLOAT -> Opcodes.FLOAT;
                    case Type.DOUBLE -> Opcodes.DOUBLE;
                    default -> Opcodes.INTEGER;
                });
    }

    boolean isTop() {
        return item.equals(Opcodes.TOP);
    }

    boolean isNull() {
        return item.equals(Opcodes.NULL);
    }

    boolean isUninitialised() {
        return item instanceof Label || item instanceof LabelNode;
    }

    boolean isSameAs(VerifierType other) {
        return item.equals(other.item);
    }

    /** One of int, long, float, double and {@code Object}. */
    Type kind() {
        if (item.equals(Opcodes.INTEGER)) {
            return Type.INT_TYPE;
        }
        if (item.equals(Opcodes.LONG)) {
            return Type.LONG_TYPE;
        }
        if (item.equals(Opcodes.FLOAT)) {
            return Type.FLOAT_TYPE;
        }
        return item.equals(Opcodes.DOUBLE) ? Type.DOUBLE_TYPE : Type.getType(Object.class);
    }

    int size() {
        return item.equals(Opcodes.LONG) || item.equals(Opcodes.DOUBLE) ? 2 : 1;
    }

    AbstractInsnNode load(int local) {
        return new VarInsnNode(kind().getOpcode(Opcodes.ILOAD), local);
    }

    AbstractInsnNode store(int local) {
        return new VarInsnNode(kind().getOpcode(Opcodes.ISTORE), local);
    }

    AbstractInsnNode pop() {
        return new InsnNode(size() == 2 ? Opcodes.POP2 : Opcodes.POP);
    }

    /** Pushes zero or null. */
    AbstractInsnNode dummy() {
        return new InsnNode(
                switch (kind().getSort()) {
                    case Type.INT -> Opcodes.ICONST_0;
                    case Type.LONG -> Opcodes.LCONST_0;
                    case Type.FLOAT -> Opcodes.FCONST_0;
                    case Type.DOUBLE -> Opcodes.DCONST_0;
                    default -> Opcodes.ACONST_NULL;
                });
    }
}
