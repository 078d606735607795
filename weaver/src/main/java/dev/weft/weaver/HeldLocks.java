package dev.weft.weaver;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Where a method holds a {@code Lock} on every path, going by the counting that {@link LockCalls} has put into it. This
 * serves warnings only: what pins is decided by the count at run time.
 */
final class HeldLocks {
    private static final int UNREACHED = Integer.MAX_VALUE;

    private final int[] fewest;

    HeldLocks(ControlFlow flow) {
        fewest = new int[flow.size()];
        Arrays.fill(fewest, UNREACHED);
        Deque<Integer> pending = new ArrayDeque<>();
        reach(0, 0, pending);
        while (!pending.isEmpty()) {
            int at = pending.pop();
            for (int next : flow.successors(at)) {
                reach(next, Math.max(0, fewest[at] + change(flow.instruction(at), next == at + 1)), pending);
            }
            for (int handler : flow.handlers(at)) {
                reach(handler, fewest[at], pending);
            }
        }
    }

    boolean isHeld(int at) {
        return fewest[at] > 0;
    }

    private void reach(int at, int held, Deque<Integer> pending) {
        if (held < fewest[at]) {
            fewest[at] = held;
            pending.push(at);
        }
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
