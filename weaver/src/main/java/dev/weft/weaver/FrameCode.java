package dev.weft.weaver;

import dev.weft.weaver.Site.Value;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The code that moves one site's values to the fiber's saved frames and back. Each half is the other's mirror image. */
record FrameCode(Site site) {
    /** Expects the stack as the call left it, and empties it. */
    InsnList save() {
        InsnList code = new InsnList();
        List<VerifierType> stack = site.after().stack();
        if (stack.size() > site.operands().size()) {
            code.add(stack.get(stack.size() - 1).pop());
        }
        for (int i = site.operands().size() - 1; i >= 0; i--) {
            Value operand = site.operands().get(i);
            if (operand.isSaved()) {
                code.add(push(operand.type()));
            } else {
                code.add(operand.type().pop());
            }
        }
        for (int i = site.locals().size() - 1; i >= 0; i--) {
            Value local = site.locals().get(i);
            if (local.isSaved()) {
                code.add(local.type().load(local.index()));
                code.add(push(local.type()));
            }
        }
        return code;
    }

    /** Expects an empty stack, and leaves the frame ready to repeat the call. */
    InsnList restore() {
        InsnList code = new InsnList();
        for (Value local : site.locals()) {
            produce(local, code);
            code.add(local.type().store(local.index()));
        }
        for (Value operand : site.operands()) {
            produce(operand, code);
        }
        if (site.receiver() != null) {
            code.add(new VarInsnNode(Opcodes.ALOAD, site.receiver().local()));
        }
        for (VerifierType argument : site.arguments()) {
            code.add(argument.dummy());
        }
        return code;
    }

    private void produce(Value value, InsnList code) {
        if (value.origin() instanceof Origin.Constant constant) {
            code.add(constant.instruction().clone(Map.of()));
        } else if (value.origin() instanceof Origin.OwnField field) {
            code.add(new VarInsnNode(Opcodes.ALOAD, 0));
            code.add(field.read().clone(Map.of()));
        } else if (value.origin() instanceof Origin.Copy copy) {
            code.add(value.type().load(copy.local()));
        } else if (value.isSaved()) {
            Type kind = value.type().kind();
            code.add(Spi.callStatic("pop" + nameOf(kind), Type.getMethodDescriptor(kind)));
            if (value.cast() != null) {
                code.add(new TypeInsnNode(Opcodes.CHECKCAST, value.cast()));
            }
        } else {
            code.add(value.type().dummy());
        }
    }

    private static AbstractInsnNode push(VerifierType type) {
        return Spi.callStatic("push" + nameOf(type.kind()), Type.getMethodDescriptor(Type.VOID_TYPE, type.kind()));
    }

    private static String nameOf(Type kind) {
        return switch (kind.getSort()) {
            case Type.INT -> "Int";
            case Type.LONG -> "Long";
            case Type.FLOAT -> "Float";
            case Type.DOUBLE -> "Double";
            default -> "Ref";
        };
    }
}
