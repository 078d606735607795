package dev.weft.weaver;

import java.util.BitSet;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Which locals may still be read, before each instruction. */
final class Liveness {
    private final BitSet[] live;

    Liveness(ControlFlow flow) {
        live = new BitSet[flow.size()];
        for (int at = 0; at < live.length; at++) {
            live[at] = new BitSet();
        }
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
        BitSet locals = new BitSet();
        for (int next : flow.successors(at)) {
            locals.or(live[next]);
        }
        AbstractInsnNode instruction = flow.instruction(at);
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
