package dev.weft.weaver;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The verifier's types at one point of a method.
 *
 * @param locals one for each slot, so a long or a double is followed by {@link VerifierType#TOP}
 * @param stack one for each value, the top last
 */
record TypeState(List<VerifierType> locals, List<VerifierType> stack) {
    TypeState {
        locals = List.copyOf(locals);
        stack = List.copyOf(stack);
    }

    static TypeState atEntry(String owner, MethodNode method) {
        return of(new AnalyzerAdapter(owner, method.access, method.name, method.desc, null));
    }

    /** The state before each wanted instruction, found by running forward from the compiler's own frames. */
    static Map<AbstractInsnNode, TypeState> before(
            String owner, MethodNode method, Set<? extends AbstractInsnNode> wanted) {
        AnalyzerAdapter verifier = new AnalyzerAdapter(owner, method.access, method.name, method.desc, null);
        Map<AbstractInsnNode, TypeState> states = new HashMap<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (verifier.locals != null && wanted.contains(instruction)) {
                states.put(instruction, of(verifier));
            }
            instruction.accept(verifier);
        }
        return states;
    }

    static TypeState of(FrameNode frame) {
        List<VerifierType> locals = new ArrayList<>();
        for (Object item : frame.local) {
            VerifierType type = new VerifierType(item);
            locals.add(type);
            if (type.size() == 2) {
                locals.add(VerifierType.TOP);
            }
        }
        return new TypeState(locals, typesOf(frame.stack));
    }

    private static TypeState of(AnalyzerAdapter verifier) {
        return new TypeState(typesOf(verifier.locals), values(typesOf(verifier.stack)));
    }

    private static List<VerifierType> typesOf(List<Object> items) {
        List<VerifierType> types = new ArrayList<>(items.size());
        for (Object item : items) {
            types.add(new VerifierType(item));
        }
        return types;
    }

    private static Object[] itemsOf(List<VerifierType> types) {
        Object[] items = new Object[types.size()];
        for (int i = 0; i < items.length; i++) {
            items[i] = types.get(i).item();
        }
        return items;
    }

    /** The labels of the objects that are allocated and not yet constructed. */
    List<Object> uninitialised() {
        List<VerifierType> all = new ArrayList<>(locals);
        all.addAll(stack);
        List<Object> labels = new ArrayList<>();
        for (VerifierType type : all) {
            if (type.isUninitialised()) {
                labels.add(type.item());
            }
        }
        return labels;
    }

    VerifierType local(int slot) {
        return slot < locals.size() ? locals.get(slot) : VerifierType.TOP;
    }

    int slotOfOperand(int index) {
        int slot = 0;
        for (int below = 0; below < index; below++) {
            slot += stack.get(below).size();
        }
        return slot;
    }

    /** Adds a local beyond those that are there. */
    TypeState withLocal(int slot, VerifierType type) {
        List<VerifierType> more = new ArrayList<>(locals);
        while (more.size() < slot) {
            more.add(VerifierType.TOP);
        }
        more.add(type);
        return new TypeState(more, stack);
    }

    TypeState withStack(List<VerifierType> operands) {
        return new TypeState(locals, operands);
    }

    FrameNode toFrame() {
        Object[] localItems = itemsOf(values(locals));
        Object[] stackItems = itemsOf(stack);
        return new FrameNode(Opcodes.F_NEW, localItems.length, localItems, stackItems.length, stackItems);
    }

    private static List<VerifierType> values(List<VerifierType> slots) {
        List<VerifierType> values = new ArrayList<>();
        for (int slot = 0; slot < slots.size(); slot += slots.get(slot).size()) {
            values.add(slots.get(slot));
        }
        return values;
    }
}
