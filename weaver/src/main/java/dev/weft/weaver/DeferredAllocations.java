package dev.weft.weaver;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Moves an allocation past the waits in its constructor's arguments, since an uninitialised object cannot be saved.
 *
 * <p>The original {@code new} stays, to initialise the class when it always did, but its object is dropped and a null
 * takes its place. At the constructor call a second {@code new} makes the real object, which replaces every copy of that
 * null. The JIT removes the first.
 */
final class DeferredAllocations {
    private DeferredAllocations() {}

    static void deferPast(List<MethodInsnNode> waits, String owner, MethodNode method) {
        Set<AbstractInsnNode> wanted = new HashSet<>(waits);
        for (AbstractInsnNode node : method.instructions) {
            if (isConstructorCall(node) || followsNew(node)) {
                wanted.add(node);
            }
        }
        Map<AbstractInsnNode, TypeState> states = TypeState.before(owner, method, wanted);
        Set<Object> deferred = new HashSet<>();
        for (MethodInsnNode wait : waits) {
            TypeState state = states.get(wait);
            if (state != null) {
                deferred.addAll(state.uninitialised());
            }
        }
        int firstSpare = method.maxLocals;
        for (AbstractInsnNode node : method.instructions.toArray()) {
            TypeState state = states.get(node);
            if (node instanceof FrameNode frame) {
                frame.local.replaceAll(item -> placeholder(item, deferred));
                frame.stack.replaceAll(item -> placeholder(item, deferred));
            }
            if (node.getOpcode() == Opcodes.NEW && makesOneOf(deferred, states.get(node.getNext()))) {
                method.instructions.insert(node, new InsnNode(Opcodes.ACONST_NULL));
                method.instructions.insert(node, new InsnNode(Opcodes.POP));
            } else if (state != null && isConstructorCall(node)) {
                MethodInsnNode call = (MethodInsnNode) node;
                if (deferred.contains(
                        state.stack().get(receiverIndex(call, state)).item())) {
                    allocateAt(call, state, method, firstSpare);
                }
            }
        }
        method.maxStack += 2;
    }

    /** Sets aside all operands from the deepest placeholder up, constructs the object, and puts them back. */
    private static void allocateAt(MethodInsnNode constructor, TypeState state, MethodNode method, int firstSpare) {
        List<VerifierType> stack = state.stack();
        int receiver = receiverIndex(constructor, state);
        VerifierType placeholder = stack.get(receiver);
        int deepest = stack.indexOf(placeholder);
        int object = firstSpare;
        int[] slots = new int[stack.size()];
        int nextSpare = object + 1;

        InsnList before = new InsnList();
        for (int i = stack.size() - 1; i >= deepest; i--) {
            if (stack.get(i).isSameAs(placeholder)) {
                slots[i] = object;
                before.add(placeholder.pop());
            } else {
                slots[i] = nextSpare;
                nextSpare += stack.get(i).size();
                before.add(stack.get(i).store(slots[i]));
            }
        }
        before.add(new TypeInsnNode(Opcodes.NEW, constructor.owner));
        before.add(new InsnNode(Opcodes.DUP));
        for (int i = receiver + 1; i < stack.size(); i++) {
            before.add(stack.get(i).load(slots[i]));
        }

        InsnList after = new InsnList();
        after.add(new VarInsnNode(Opcodes.ASTORE, object));
        for (int local : localsHolding(placeholder, state)) {
            after.add(placeholder.load(object));
            after.add(placeholder.store(local));
        }
        for (int i = deepest; i < receiver; i++) {
            after.add(stack.get(i).load(slots[i]));
        }
        method.instructions.insertBefore(constructor, before);
        method.instructions.insert(constructor, after);
        method.maxLocals = Math.max(method.maxLocals, nextSpare);
    }

    private static List<Integer> localsHolding(VerifierType type, TypeState state) {
        List<Integer> locals = new ArrayList<>();
        for (int local = 0; local < state.locals().size(); local++) {
            if (state.local(local).isSameAs(type)) {
                locals.add(local);
            }
        }
        return locals;
    }

    private static Object placeholder(Object item, Set<Object> deferred) {
        return item instanceof LabelNode label && deferred.contains(label.getLabel()) ? Opcodes.NULL : item;
    }

    private static boolean makesOneOf(Set<Object> deferred, @Nullable TypeState after) {
        return after != null
                && deferred.contains(after.stack().get(after.stack().size() - 1).item());
    }

    private static int receiverIndex(MethodInsnNode call, TypeState state) {
        return state.stack().size() - Type.getArgumentCount(call.desc) - 1;
    }

    private static boolean isConstructorCall(AbstractInsnNode node) {
        return node instanceof MethodInsnNode call && call.name.equals("<init>");
    }

    private static boolean followsNew(AbstractInsnNode node) {
        return node.getPrevious() != null && node.getPrevious().getOpcode() == Opcodes.NEW;
    }
}
