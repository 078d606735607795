package dev.weft.weaver;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.objectweb.asm.Opcodes;

/** Where a method holds a monitor. Where paths disagree, as no Java compiler's do, it counts as held. */
final class Monitors {
    private static final int UNREACHED = Integer.MIN_VALUE;
    private static final int UNBALANCED = Integer.MAX_VALUE;

    private final int[] depths;

    Monitors(ControlFlow flow) {
        depths = new int[flow.size()];
        Arrays.fill(depths, UNREACHED);
        Deque<Integer> pending = new ArrayDeque<>();
        reach(0, 0, pending);
        while (!pending.isEmpty()) {
            int at = pending.pop();
            for (int next : flow.successors(at)) {
                reach(next, after(flow.instruction(at).getOpcode(), depths[at]), pending);
            }
            if (mayThrow(flow.instruction(at).getOpcode())) {
                for (int handler : flow.handlers(at)) {
                    reach(handler, depths[at], pending);
                }
            }
        }
    }

    boolean isReachable(int at) {
        return depths[at] != UNREACHED;
    }

    boolean isHeld(int at) {
        return depths[at] != 0;
    }

    private void reach(int at, int depth, Deque<Integer> pending) {
        int merged = depths[at] == UNREACHED || depths[at] == depth ? depth : UNBALANCED;
        if (merged != depths[at]) {
            depths[at] = merged;
            pending.push(at);
        }
    }

    /** Kotlin leaves its loads, stores and {@code monitorexit} outside the range that releases the monitor. */
    private static boolean mayThrow(int opcode) {
        boolean loads = opcode >= Opcodes.ILOAD && opcode <= Opcodes.ALOAD;
        boolean stores = opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE;
        return opcode != Opcodes.NOP && opcode != Opcodes.MONITOREXIT && !loads && !stores;
    }

    private static int after(int opcode, int depth) {
        if (depth == UNBALANCED) {
            return UNBALANCED;
        }
        return switch (opcode) {
            case Opcodes.MONITORENTER -> depth + 1;
            case Opcodes.MONITOREXIT -> depth - 1;
            default -> depth;
        };
    }
}
