package dev.weft.weaver;

import org.objectweb.asm.tree.MethodInsnNode;

/** A call that may wait, at a place where the frame cannot be saved. */
record Pin(MethodInsnNode call, int line, Reason reason) {
    Pin(MethodInsnNode call, Reason reason) {
        this(call, Lines.of(call), reason);
    }

    enum Reason {
        INITIALISER('i', "in a constructor or class initialiser; move it into a method"),
        MONITOR('m', "under a monitor; move it out of the synchronized code"),
        INSIDE_LOCK('l', "in a Lock's own locking or unlocking; move it to the caller"),
        HIDDEN_TYPE('t', "while a value of an inaccessible class is in use; hold that value as an accessible type"),
        TOO_LARGE('s', "in a method that is too large to weave; split the method"),
        POOL_FULL('c', "in a class that is too large to weave; split the class"),
        TOO_OLD('v', "in a class compiled for Java 6 or older; recompile it");

        /** How the {@code Woven} annotation records it. */
        final char code;

        final String advice;

        Reason(char code, String advice) {
            this.code = code;
            this.advice = advice;
        }

        /** Whether a limit of the JVM is to blame, and not the place of the wait. */
        boolean isLimit() {
            return this == TOO_LARGE || this == POOL_FULL || this == TOO_OLD;
        }

        boolean coversMethod() {
            return this != MONITOR && this != HIDDEN_TYPE;
        }
    }
}
