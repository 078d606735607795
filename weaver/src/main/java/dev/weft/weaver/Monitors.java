package dev.weft.weaver;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Where a method holds a monitor. Where paths disagree, as no Java compiler's do, it counts as held. */
final class Monitors implements ControlFlow.Counter {
    private static final int UNBALANCED = Integer.MAX_VALUE;

    private final int[] depths;

    Monitors(ControlFlow flow) {
        depths = flow.count(this);
    }

    boolean isReachable(int at) {
        return depths[at] != ControlFlow.UNREACHED;
    }

    boolean isHeld(int at) {
        return depths[at] != 0;
    }

    @Override
    public int after(AbstractInsnNode instruction, int before, boolean fallsThrough) {
        if (before == UNBALANCED) {
            return UNBALANCED;
        }
        return switch (instruction.getOpcode()) {
            case Opcodes.MONITORENTER -> before + 1;
            case Opcodes.MONITOREXIT -> before - 1;
            default -> before;
        };
    }

    @Override
    public int merge(int one, int other) {
        return one == other ? one : UNBALANCED;
    }

    /** Kotlin leaves its loads, stores and {@code monitorexit} outside the range that releases the monitor. */
    @Override
    public boolean mayThrow(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        boolean loads = opcode >= Opcodes.ILOAD && opcode <= Opcodes.ALOAD;
        boolean stores = opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE;
        return opcode != Opcodes.NOP && opcode != Opcodes.MONITOREXIT && !loads && !stores;
    }
}
