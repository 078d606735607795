package dev.weft.weaver;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes a fiber count the locks that one class takes. A lock belongs to a thread, so its holder must stay on that thread.
 *
 * <p>A call of {@code lock()} or its kin is counted where it is made. So nothing is counted inside a lock's own such
 * methods, or the private methods that only they call.
 */
final class LockCalls {
    private static final String LOCK = "java/util/concurrent/locks/Lock";

    private enum Effect {
        NONE,
        TAKES,
        MAY_TAKE,
        RELEASES
    }

    private final ClassNode type;
    private final Hierarchy hierarchy;
    private final Set<MethodNode> insideLock;

    LockCalls(ClassNode type, Hierarchy hierarchy) {
        this.type = type;
        this.hierarchy = hierarchy;
        this.insideLock = hierarchy.isSubtype(type.name, LOCK) ? insideLock(type) : Set.of();
    }

    /** Whether the method may run while a lock is held that is not counted yet, and so must not suspend. */
    boolean mayHoldUncounted(MethodNode method) {
        return insideLock.contains(method)
                && insideLock.stream()
                        .flatMap(inside -> callsIn(inside).stream())
                        .anyMatch(this::isCounted);
    }

    boolean isCounted(MethodInsnNode call) {
        return effectOf(call) != Effect.NONE;
    }

    /** Returns whether the method changed. */
    boolean countIn(MethodNode method) {
        if (insideLock.contains(method)) {
            return false;
        }
        int size = method.instructions.size();
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call) {
                switch (effectOf(call)) {
                    case TAKES -> hold(method, call, Spi.callStatic("hold", "(Ljava/lang/String;)V"));
                    case MAY_TAKE -> hold(method, call, Spi.callStatic("holdIf", "(ZLjava/lang/String;)Z"));
                    case RELEASES -> method.instructions.insert(call, Spi.callStatic("release", "()V"));
                    case NONE -> {}
                }
            }
        }
        return method.instructions.size() != size;
    }

    /** Passes the place, for a pin's report. A wait may be in another frame, even after this one has returned. */
    private void hold(MethodNode method, MethodInsnNode locking, MethodInsnNode counting) {
        method.instructions.insert(locking, counting);
        method.instructions.insert(locking, new LdcInsnNode(Lines.place(type, method, Lines.of(locking))));
        method.maxStack++;
    }

    private Effect effectOf(MethodInsnNode call) {
        Effect effect = effectOf(call.name + call.desc);
        boolean onLock = effect != Effect.NONE
                && call.getOpcode() != Opcodes.INVOKESTATIC
                && hierarchy.isSubtype(call.owner, LOCK);
        return onLock ? effect : Effect.NONE;
    }

    private static Effect effectOf(String signature) {
        return switch (signature) {
            case "lock()V", "lockInterruptibly()V" -> Effect.TAKES;
            case "tryLock()Z", "tryLock(JLjava/util/concurrent/TimeUnit;)Z" -> Effect.MAY_TAKE;
            case "unlock()V" -> Effect.RELEASES;
            default -> Effect.NONE;
        };
    }

    private static Set<MethodNode> insideLock(ClassNode type) {
        Set<MethodNode> counted = new HashSet<>();
        for (MethodNode method : type.methods) {
            if ((method.access & Opcodes.ACC_STATIC) == 0 && effectOf(method.name + method.desc) != Effect.NONE) {
                counted.add(method);
            }
        }
        Set<MethodNode> inside = withPrivateCallees(type, counted);
        Set<MethodNode> others = new HashSet<>(type.methods);
        others.removeAll(inside);
        inside.removeAll(withPrivateCallees(type, others));
        return inside;
    }

    private static Set<MethodNode> withPrivateCallees(ClassNode type, Set<MethodNode> callers) {
        Set<MethodNode> reached = new HashSet<>(callers);
        Deque<MethodNode> pending = new ArrayDeque<>(callers);
        while (!pending.isEmpty()) {
            for (MethodInsnNode call : callsIn(pending.pop())) {
                MethodNode target = OwnCalls.boundTarget(type, call);
                if (target != null && (target.access & Opcodes.ACC_PRIVATE) != 0 && reached.add(target)) {
                    pending.push(target);
                }
            }
        }
        return reached;
    }

    private static List<MethodInsnNode> callsIn(MethodNode method) {
        List<MethodInsnNode> calls = new ArrayList<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof MethodInsnNode call) {
                calls.add(call);
            }
        }
        return calls;
    }
}
