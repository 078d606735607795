package dev.weft.weaver;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Where a method holds a {@code Lock} on every path, going by the counting that {@link LockCalls} has put into it. This
 * serves warnings only: what pins is decided by the count at run time.
 */
final class HeldLocks implements ControlFlow.Counter {
    private final int[] fewest;

    HeldLocks(ControlFlow flow) {
        fewest = flow.count(this);
    }

    boolean isHeld(int at) {
        return fewest[at] > 0;
    }

    @Override
    public int after(AbstractInsnNode instruction, int before, boolean fallsThrough) {
        return Math.max(0, before + change(instruction, fallsThrough));
    }

    @Override
    public int merge(int one, int other) {
        return Math.min(one, other);
    }

    /** A {@code tryLock} counts only where its result is tested at once. */
    private static int change(AbstractInsnNode instruction, boolean fallsThrough) {
        int takenIf = fallsThrough ? Opcodes.IFEQ : Opcodes.IFNE;
        if (calls(instruction, "hold")
                || (instruction.getOpcode() == takenIf && calls(instruction.getPrevious(), "holdIf"))) {
            return 1;
        }
        return calls(instruction, "release") ? -1 : 0;
    }

    private static boolean calls(AbstractInsnNode instruction, String name) {
        return instruction instanceof MethodInsnNode call
                && call.name.equals(name)
                && call.owner.equals(Spi.CONTINUATION);
    }
}
