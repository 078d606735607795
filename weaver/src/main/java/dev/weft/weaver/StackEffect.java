package dev.weft.weaver;

import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;

/** How many slots an instruction takes off the operand stack, and how many it then puts there (JVMS 6.5). */
record StackEffect(int popped, int pushed) {
    /** Two digits for each opcode. Dashes where operands have a say, or where ASM shows another opcode instead. */
    private static final String BY_OPCODE = "00 01 01 01 01 01 01 01 01 02 02 01 01 01 02 02 01 01 " // nop to sipush
            + "-- -- -- 01 02 01 02 01 " // ldc to aload
            + "-- ".repeat(20)
            + "21 22 21 22 21 21 21 21 10 20 10 20 10 " // iaload to astore
            + "-- ".repeat(20)
            + "30 40 30 40 30 30 30 30 " // iastore to sastore
            + "10 20 12 23 34 24 35 46 22 " // pop to swap
            + "21 42 ".repeat(10) // iadd to drem
            + "11 22 11 22 21 32 21 32 21 32 21 42 21 42 21 42 00 " // ineg to iinc
            + "12 11 12 21 21 22 11 12 12 21 22 21 11 11 11 " // i2l to i2s
            + "41 21 21 41 41 " // lcmp to dcmpg
            + "10 10 10 10 10 10 20 20 20 20 20 20 20 20 00 01 00 10 10 " // ifeq to lookupswitch
            + "10 20 10 20 10 00 " // ireturn to return
            + "-- ".repeat(9)
            + "01 11 11 11 10 11 11 10 10 -- -- 10 10"; // new to ifnonnull

    /** The instruction must be a real one, and no label, line or frame. */
    static StackEffect of(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof MethodInsnNode call) {
            return ofCall(call.desc, opcode == Opcodes.INVOKESTATIC);
        }
        if (instruction instanceof InvokeDynamicInsnNode call) {
            return ofCall(call.desc, true);
        }
        if (instruction instanceof FieldInsnNode field) {
            int size = Type.getType(field.desc).getSize();
            int owner = opcode == Opcodes.GETFIELD || opcode == Opcodes.PUTFIELD ? 1 : 0;
            boolean reads = opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC;
            return reads ? new StackEffect(owner, size) : new StackEffect(owner + size, 0);
        }
        if (instruction instanceof LdcInsnNode ldc) {
            return new StackEffect(0, sizeOf(ldc.cst));
        }
        if (instruction instanceof MultiANewArrayInsnNode array) {
            return new StackEffect(array.dims, 1);
        }
        return new StackEffect(BY_OPCODE.charAt(3 * opcode) - '0', BY_OPCODE.charAt(3 * opcode + 1) - '0');
    }

    private static StackEffect ofCall(String descriptor, boolean isStatic) {
        int sizes = Type.getArgumentsAndReturnSizes(descriptor);
        return new StackEffect((sizes >> 2) - (isStatic ? 1 : 0), sizes & 3);
    }

    private static int sizeOf(Object constant) {
        if (constant instanceof ConstantDynamic dynamic) {
            return dynamic.getSize();
        }
        return constant instanceof Long || constant instanceof Double ? 2 : 1;
    }
}
