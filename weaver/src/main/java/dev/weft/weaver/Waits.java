package dev.weft.weaver;

import org.objectweb.asm.tree.MethodInsnNode;

/** Knows which calls of one code source may wait. A wrong answer costs time or pins; it never changes a result. */
@FunctionalInterface
interface Waits {
    /** Answers for one call, which is in a marked method or one of its lambdas if {@code declared}. */
    boolean mayWait(MethodInsnNode call, boolean declared);
}
