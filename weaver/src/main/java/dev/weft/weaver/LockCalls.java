package dev.weft.weaver;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes a fiber count the locks that it holds. A lock belongs to a thread, so its holder must stay on that thread. */
final class LockCalls {
    private static final String LOCK = "java/util/concurrent/locks/Lock";

    private enum Effect {
        NONE,
        TAKES,
        MAY_TAKE,
        RELEASES
    }

    private final Hierarchy hierarchy;

    LockCalls(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    boolean isCounted(MethodInsnNode call) {
        return effectOf(call) != Effect.NONE;
    }

    /** Returns whether the method changed. */
    boolean countIn(MethodNode method) {
        int size = method.instructions.size();
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call) {
                switch (effectOf(call)) {
                    case TAKES -> method.instructions.insert(call, Spi.callStatic("hold", "()V"));
                    case MAY_TAKE -> method.instructions.insert(call, Spi.callStatic("holdIf", "(Z)Z"));
                    case RELEASES -> method.instructions.insert(call, Spi.callStatic("release", "()V"));
                    case NONE -> {}
                }
            }
        }
        return method.instructions.size() != size;
    }

    private Effect effectOf(MethodInsnNode call) {
        Effect effect = switch (call.name + call.desc) {
            case "lock()V", "lockInterruptibly()V" -> Effect.TAKES;
            case "tryLock()Z", "tryLock(JLjava/util/concurrent/TimeUnit;)Z" -> Effect.MAY_TAKE;
            case "unlock()V" -> Effect.RELEASES;
            default -> Effect.NONE;
        };
        boolean onLock = effect != Effect.NONE
                && call.getOpcode() != Opcodes.INVOKESTATIC
                && hierarchy.isSubtype(call.owner, LOCK);
        return onLock ? effect : Effect.NONE;
    }
}
