package dev.weft.weaver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

class StackEffectTest implements Opcodes {
    private static final int HEIGHT = 8;

    /** These put a value of the same type in the place of so many slots, which a verifier need not do. */
    private static final Map<Integer, Integer> SAME_TYPE =
            Map.of(INEG, 1, LNEG, 2, FNEG, 1, DNEG, 2, I2B, 1, I2C, 1, I2S, 1);

    @Test
    void eachInstructionDoesWhatItDoesInAsmsVerifier() {
        assertThat(instructions()).hasSizeGreaterThan(140).allSatisfy(instruction -> {
            AnalyzerAdapter verifier = new AnalyzerAdapter("A", ACC_STATIC, "run", "()V", null);
            CountingStack stack = new CountingStack();
            verifier.stack = stack;
            instruction.accept(verifier);

            int replaced = SAME_TYPE.getOrDefault(instruction.getOpcode(), 0);
            int kept = stack.lowest - replaced;
            assertThat(StackEffect.of(instruction))
                    .as("opcode %d", instruction.getOpcode())
                    .isEqualTo(new StackEffect(HEIGHT - kept, stack.size() - kept));
        });
    }

    private static List<AbstractInsnNode> instructions() {
        return Stream.of(
                        range(NOP, SIPUSH).map(InsnNode::new),
                        Stream.of(1, 1L, 1f, 1d, "text").map(LdcInsnNode::new),
                        range(ILOAD, ALOAD).map(opcode -> new VarInsnNode(opcode, 0)),
                        range(IALOAD, SALOAD).map(InsnNode::new),
                        range(ISTORE, ASTORE).map(opcode -> new VarInsnNode(opcode, 0)),
                        range(IASTORE, LXOR).map(InsnNode::new),
                        range(I2L, GOTO).map(InsnNode::new),
                        range(TABLESWITCH, RETURN).map(InsnNode::new),
                        range(GETSTATIC, PUTFIELD).map(opcode -> new FieldInsnNode(opcode, "A", "field", "J")),
                        range(INVOKEVIRTUAL, INVOKEINTERFACE)
                                .map(opcode -> new MethodInsnNode(opcode, "A", "run", "(JI)D")),
                        Stream.of(NEW, ANEWARRAY, CHECKCAST, INSTANCEOF).map(opcode -> new TypeInsnNode(opcode, "A")),
                        Stream.of(ARRAYLENGTH, ATHROW, MONITORENTER, MONITOREXIT, IFNULL, IFNONNULL)
                                .map(InsnNode::new),
                        Stream.of(
                                new MultiANewArrayInsnNode("[[[I", 2),
                                new InvokeDynamicInsnNode(
                                        "run", "(JI)I", new Handle(H_INVOKESTATIC, "A", "link", "()V", false))))
                .<AbstractInsnNode>flatMap(group -> group)
                .toList();
    }

    private static Stream<Integer> range(int first, int last) {
        return IntStream.rangeClosed(first, last).boxed();
    }

    private static final class CountingStack extends ArrayList<Object> {
        int lowest = HEIGHT;

        CountingStack() {
            IntStream.range(0, HEIGHT).forEach(slot -> add("[LA;"));
        }

        @Override
        public Object remove(int index) {
            lowest = Math.min(lowest, index);
            return super.remove(index);
        }
    }
}
