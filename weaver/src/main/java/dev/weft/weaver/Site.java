package dev.weft.weaver;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A call at which a frame can be saved, and how to rebuild that frame.
 *
 * @param before the types just before the call, with the locals of the mode and the receiver
 * @param locals the locals that a resumed frame must set
 * @param operands the operands under the call's own, the deepest first
 * @param receiver null for a static call
 * @param doubtfulCasts the types whose accessibility the site must check when it is linked
 * @param underLock whether the method is seen to hold a {@code Lock} here, so that a wait will pin all the same
 */
record Site(
        MethodInsnNode call,
        int line,
        TypeState before,
        List<Value> locals,
        List<Value> operands,
        @Nullable Receiver receiver,
        List<String> doubtfulCasts,
        boolean underLock) {

    Site {
        locals = List.copyOf(locals);
        operands = List.copyOf(operands);
        doubtfulCasts = List.copyOf(doubtfulCasts);
    }

    /**
     * A local or an operand.
     *
     * @param index its slot, or its height on the stack
     * @param cast the class to cast it to when it comes from the saved frame, if it needs a cast
     */
    record Value(
            int index,
            VerifierType type,
            Origin origin,
            @Nullable String cast) {
        boolean isSaved() {
            return origin instanceof Origin.Saved;
        }
    }

    /**
     * The local that holds the receiver during the call.
     *
     * @param spare whether the site must first copy the receiver there
     */
    record Receiver(int local, boolean spare) {}

    List<VerifierType> arguments() {
        List<VerifierType> stack = before.stack();
        return stack.subList(stack.size() - Type.getArgumentCount(call.desc), stack.size());
    }

    TypeState after() {
        List<VerifierType> stack = new ArrayList<>(before.stack().subList(0, operands.size()));
        Type result = Type.getReturnType(call.desc);
        if (result.getSort() != Type.VOID) {
            stack.add(VerifierType.of(result));
        }
        return before.withStack(stack);
    }

    /** How many ints the frame saves besides the site's id. */
    int savedInts() {
        return savedInts(locals) + savedInts(operands);
    }

    private static int savedInts(List<Value> values) {
        int ints = 0;
        for (Value value : values) {
            if (value.isSaved() && value.type().kind().getSort() != Type.OBJECT) {
                ints += value.type().size();
            }
        }
        return ints;
    }
}
