package dev.weft.weaver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Widens every jump that might not reach its target with 16 bits, so that ASM never has to.
 *
 * <p>ASM's own widening has two faults. A backward jump that falls out of reach only because others are widened is read
 * back as a forward one. And the frame that it infers after a widened conditional has an empty class name for an object
 * that the frame before held uninitialised, as after {@code new Foo(a ? b : c)}.
 */
final class FarJumps {
    /** From {@code goto} to {@code goto_w} and from {@code jsr} to {@code jsr_w}, which ASM writes but does not name. */
    private static final int TO_WIDE = 33;

    private FarJumps() {}

    static void widen(ClassNode type, MethodNode method) {
        List<JumpInsnNode> far = farJumps(method.instructions);
        if (far.isEmpty()) {
            return;
        }
        if ((type.version & 0xFFFF) >= Opcodes.V1_7) {
            addFramesAfter(far, type.name, method);
        }
        for (JumpInsnNode jump : far) {
            if (isConditional(jump)) {
                LabelNode next = new LabelNode();
                method.instructions.insertBefore(jump, new JumpInsnNode(opposite(jump.getOpcode()), next));
                method.instructions.insert(jump, next);
                jump.setOpcode(Opcodes.GOTO);
            }
            jump.setOpcode(jump.getOpcode() + TO_WIDE);
        }
    }

    /** Distances are taken as if every jump were wide, so widening these puts no other out of reach. */
    private static List<JumpInsnNode> farJumps(InsnList code) {
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        int[] offsets = new int[code.size()];
        List<JumpInsnNode> jumps = new ArrayList<>();
        for (AbstractInsnNode node : code) {
            offsets[code.indexOf(node)] = size.getMaxSize();
            if (node instanceof JumpInsnNode jump) {
                jumps.add(jump);
            }
            if (node.getOpcode() >= 0) {
                node.accept(size);
            }
        }
        List<JumpInsnNode> far = new ArrayList<>();
        for (JumpInsnNode jump : jumps) {
            if (Math.abs(offsets[code.indexOf(jump.label)] - offsets[code.indexOf(jump)]) > Short.MAX_VALUE) {
                far.add(jump);
            }
        }
        return far;
    }

    /** What follows a conditional jump becomes the target of its opposite. */
    private static void addFramesAfter(List<JumpInsnNode> jumps, String owner, MethodNode method) {
        Map<Object, Object> nodes = labelAllocations(method.instructions);
        Set<AbstractInsnNode> unframed = new HashSet<>();
        for (JumpInsnNode jump : jumps) {
            if (isConditional(jump) && !isFollowedByFrame(jump)) {
                unframed.add(jump.getNext());
            }
        }
        TypeState.before(owner, method, unframed).forEach((next, state) -> {
            FrameNode frame = state.toFrame();
            frame.local.replaceAll(item -> nodes.getOrDefault(item, item));
            frame.stack.replaceAll(item -> nodes.getOrDefault(item, item));
            method.instructions.insert(next.getPrevious(), frame);
        });
    }

    /** A frame names an uninitialised object by the label of its {@code new}. Gives the node of each label. */
    private static Map<Object, Object> labelAllocations(InsnList code) {
        for (AbstractInsnNode node : code.toArray()) {
            if (node.getOpcode() == Opcodes.NEW) {
                code.insertBefore(node, new LabelNode());
            }
        }
        Map<Object, Object> nodes = new HashMap<>();
        for (AbstractInsnNode node : code) {
            if (node instanceof LabelNode label) {
                nodes.put(label.getLabel(), label);
            }
        }
        return nodes;
    }

    private static boolean isFollowedByFrame(JumpInsnNode jump) {
        AbstractInsnNode node = jump.getNext();
        while (node.getOpcode() < 0 && !(node instanceof FrameNode)) {
            node = node.getNext();
        }
        return node instanceof FrameNode;
    }

    private static boolean isConditional(JumpInsnNode jump) {
        return jump.getOpcode() != Opcodes.GOTO && jump.getOpcode() != Opcodes.JSR;
    }

    /** Opposite conditions are neighbours: pairs that start at {@code ifeq}, and the pair that starts at {@code ifnull}. */
    private static int opposite(int opcode) {
        int first = opcode >= Opcodes.IFNULL ? Opcodes.IFNULL : Opcodes.IFEQ;
        return first + ((opcode - first) ^ 1);
    }
}
