package dev.weft.weaver;

import java.util.Arrays;
import java.util.BitSet;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Which locals may still be read, before each instruction. A set is never changed, so it can be shared. */
final class Liveness {
    private final BitSet[] live;

    Liveness(ControlFlow flow) {
        live = new BitSet[flow.size()];
        Arrays.fill(live, new BitSet());
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int at = live.length - 1; at >= 0; at--) {
                BitSet before = liveBefore(flow, at);
                changed |= !before.equals(live[at]);
                live[at] = before;
            }
        }
    }

    boolean isLive(int at, int local) {
        return live[at].get(local);
    }

    private BitSet liveBefore(ControlFlow flow, int at) {
        AbstractInsnNode instruction = flow.instruction(at);
        int[] successors = flow.successors(at);
        boolean usesLocal = instruction instanceof VarInsnNode || instruction instanceof IincInsnNode;
        if (!usesLocal && successors.length == 1 && flow.handlers(at).length == 0) {
            return live[successors[0]];
        }
        BitSet locals = new BitSet();
        for (int next : successors) {
            locals.or(live[next]);
        }
        if (instruction instanceof VarInsnNode access) {
            locals.set(access.var, access.getOpcode() < Opcodes.ISTORE);
        } else if (instruction instanceof IincInsnNode increment) {
            locals.set(increment.var);
        }
        for (int handler : flow.handlers(at)) {
            locals.or(live[handler]);
        }
        return locals;
    }
}
