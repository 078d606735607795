package dev.weft.weaver;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** The edges between a method's instructions, which go by index. */
final class ControlFlow {
    /** The count before an instruction that no path leads to. */
    static final int UNREACHED = Integer.MIN_VALUE;

    /** Something that is counted along every path, starting from zero. */
    interface Counter {
        int after(AbstractInsnNode instruction, int before, boolean fallsThrough);

        /** The count where two paths meet. Repeated merging must come to rest. */
        int merge(int one, int other);

        /** Whether the count before the instruction reaches its handlers. */
        default boolean mayThrow(AbstractInsnNode instruction) {
            return true;
        }
    }

    private final AbstractInsnNode[] instructions;
    private final int[][] successors;
    private final int[][] handlers;

    ControlFlow(MethodNode method) {
        InsnList code = method.instructions;
        instructions = code.toArray();
        successors = new int[instructions.length][];
        handlers = new int[instructions.length][];
        for (int at = 0; at < instructions.length; at++) {
            successors[at] = indexes(code, successorsOf(instructions[at]));
            handlers[at] = indexes(code, handlersOf(method, at));
        }
    }

    int size() {
        return instructions.length;
    }

    AbstractInsnNode instruction(int at) {
        return instructions[at];
    }

    int[] successors(int at) {
        return successors[at];
    }

    /** The handlers that an exception can reach, which end with the first that catches everything. */
    int[] handlers(int at) {
        return handlers[at];
    }

    /** The count before each instruction. */
    int[] count(Counter counter) {
        int[] counts = new int[size()];
        Arrays.fill(counts, UNREACHED);
        Deque<Integer> pending = new ArrayDeque<>();
        reach(0, 0, counter, counts, pending);
        while (!pending.isEmpty()) {
            int at = pending.pop();
            for (int next : successors[at]) {
                reach(next, counter.after(instructions[at], counts[at], next == at + 1), counter, counts, pending);
            }
            if (counter.mayThrow(instructions[at])) {
                for (int handler : handlers[at]) {
                    reach(handler, counts[at], counter, counts, pending);
                }
            }
        }
        return counts;
    }

    private static void reach(int at, int count, Counter counter, int[] counts, Deque<Integer> pending) {
        int merged = counts[at] == UNREACHED ? count : counter.merge(counts[at], count);
        if (merged != counts[at]) {
            counts[at] = merged;
            pending.push(at);
        }
    }

    private static List<AbstractInsnNode> successorsOf(AbstractInsnNode instruction) {
        List<AbstractInsnNode> next = new ArrayList<>(2);
        int opcode = instruction.getOpcode();
        if (instruction instanceof TableSwitchInsnNode table) {
            next.add(table.dflt);
            next.addAll(table.labels);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            next.add(lookup.dflt);
            next.addAll(lookup.labels);
        } else {
            if (instruction instanceof JumpInsnNode jump) {
                next.add(jump.label);
            }
            boolean returns = opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN;
            if (!returns && opcode != Opcodes.GOTO && opcode != Opcodes.ATHROW && instruction.getNext() != null) {
                next.add(instruction.getNext());
            }
        }
        return next;
    }

    private static List<LabelNode> handlersOf(MethodNode method, int at) {
        List<LabelNode> reached = new ArrayList<>();
        InsnList code = method.instructions;
        if (code.get(at).getOpcode() >= 0) {
            for (TryCatchBlockNode block : method.tryCatchBlocks) {
                if (code.indexOf(block.start) <= at && at < code.indexOf(block.end)) {
                    reached.add(block.handler);
                    if (block.type == null) {
                        break;
                    }
                }
            }
        }
        return reached;
    }

    private static int[] indexes(InsnList code, List<? extends AbstractInsnNode> nodes) {
        int[] indexes = new int[nodes.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = code.indexOf(nodes.get(i));
        }
        return indexes;
    }
}
