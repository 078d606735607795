package dev.weft.weaver;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds the values that need no saving: constants, final fields of {@code this}, and operands that still equal the local
 * they were loaded from.
 *
 * <p>The locals and the stack before each instruction are arrays by slot, which are never changed and so can be shared.
 * Each instruction has one {@link Origin} for what it pushes, so where paths meet, origins are compared by identity.
 */
final class Origins {
    private static final Origin[] ONLY_AN_EXCEPTION = {Origin.SAVED};

    private final ControlFlow flow;
    private final Origin[] results;
    private final Origin[][] locals;
    private final Origin[][] stacks;
    private final BitSet pending = new BitSet();

    /** @param fixed the fields that can be read again from local 0 with the same result; null if that is not {@code this} */
    Origins(ControlFlow flow, int maxLocals, @Nullable FixedFields fixed) {
        this.flow = flow;
        results = new Origin[flow.size()];
        locals = new Origin[flow.size()][];
        stacks = new Origin[flow.size()][];
        for (int at = 0; at < results.length; at++) {
            results[at] = resultOf(flow.instruction(at), fixed);
        }
        Origin[] unknown = new Origin[maxLocals];
        Arrays.fill(unknown, Origin.SAVED);
        reach(0, unknown, new Origin[0]);
        for (int at = 0; at >= 0; at = pending.nextSetBit(0)) {
            pending.clear(at);
            follow(at);
        }
    }

    Origin ofLocal(int at, int slot) {
        return locals[at][slot];
    }

    Origin ofOperand(int at, int slot) {
        return stacks[at][slot];
    }

    private static Origin resultOf(AbstractInsnNode instruction, @Nullable FixedFields fixed) {
        int opcode = instruction.getOpcode();
        if ((opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.SIPUSH)
                || (instruction instanceof LdcInsnNode ldc
                        && (ldc.cst instanceof Number || ldc.cst instanceof String))) {
            return new Origin.Constant(instruction);
        }
        if (instruction instanceof VarInsnNode load && opcode < Opcodes.ISTORE) {
            return new Origin.Copy(load.var);
        }
        if (instruction instanceof FieldInsnNode read && opcode == Opcodes.GETFIELD) {
            return fixed != null && fixed.contains(read) ? new Origin.OwnField(read) : Origin.SAVED;
        }
        return Origin.SAVED;
    }

    private void follow(int at) {
        AbstractInsnNode instruction = flow.instruction(at);
        Origin[] localsAfter = locals[at];
        Origin[] stackAfter = instruction.getOpcode() < 0 ? stacks[at] : execute(at, stacks[at]);
        int written = localWrittenBy(instruction);
        if (written >= 0) {
            Origin stored = instruction instanceof VarInsnNode ? stacks[at][stackAfter.length] : Origin.SAVED;
            localsAfter = localsAfter.clone();
            localsAfter[written] = stored instanceof Origin.Copy ? Origin.SAVED : stored;
            for (int slot = 0; slot < stackAfter.length; slot++) {
                if (copies(stackAfter[slot], written)) {
                    stackAfter[slot] = Origin.SAVED;
                }
            }
        }
        for (int handler : flow.handlers(at)) {
            reach(handler, merge(locals[at], localsAfter), ONLY_AN_EXCEPTION);
        }
        for (int next : flow.successors(at)) {
            reach(next, localsAfter, stackAfter);
        }
    }

    /** Gives the stack after the instruction, in a new array. */
    private Origin[] execute(int at, Origin[] before) {
        int opcode = flow.instruction(at).getOpcode();
        StackEffect effect = StackEffect.of(flow.instruction(at));
        int kept = before.length - effect.popped();
        Origin[] after = Arrays.copyOf(before, kept + effect.pushed());
        if (opcode >= Opcodes.DUP && opcode <= Opcodes.DUP2_X2) {
            int copied = effect.pushed() - effect.popped();
            System.arraycopy(before, before.length - copied, after, kept, copied);
            System.arraycopy(before, kept, after, kept + copied, effect.popped());
        } else if (opcode == Opcodes.SWAP) {
            after[kept] = before[kept + 1];
            after[kept + 1] = before[kept];
        } else {
            boolean ofAnotherObject = opcode == Opcodes.GETFIELD && !copies(before[kept], 0);
            Arrays.fill(after, kept, after.length, ofAnotherObject ? Origin.SAVED : results[at]);
        }
        return after;
    }

    /** Negative for none. */
    private static int localWrittenBy(AbstractInsnNode instruction) {
        if (instruction instanceof IincInsnNode increment) {
            return increment.var;
        }
        return instruction instanceof VarInsnNode store && store.getOpcode() >= Opcodes.ISTORE ? store.var : -1;
    }

    private static boolean copies(Origin origin, int local) {
        return origin instanceof Origin.Copy copy && copy.local() == local;
    }

    private void reach(int at, Origin[] incomingLocals, Origin[] incomingStack) {
        boolean first = locals[at] == null;
        Origin[] mergedLocals = first ? incomingLocals : merge(locals[at], incomingLocals);
        Origin[] mergedStack = first ? incomingStack : merge(stacks[at], incomingStack);
        if (mergedLocals != locals[at] || mergedStack != stacks[at]) {
            locals[at] = mergedLocals;
            stacks[at] = mergedStack;
            pending.set(at);
        }
    }

    /** Gives {@code known} itself if all of it still holds. */
    private static Origin[] merge(Origin[] known, Origin[] incoming) {
        if (known.length != incoming.length) {
            throw new IllegalArgumentException("paths meet with stacks of different heights");
        }
        Origin[] merged = known;
        for (int slot = 0; known != incoming && slot < known.length; slot++) {
            if (known[slot] != incoming[slot] && known[slot] != Origin.SAVED) {
                merged = merged == known ? known.clone() : merged;
                merged[slot] = Origin.SAVED;
            }
        }
        return merged;
    }
}
