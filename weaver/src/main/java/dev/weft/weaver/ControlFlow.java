package dev.weft.weaver;

import java.util.ArrayList;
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
