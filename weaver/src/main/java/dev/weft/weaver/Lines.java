package dev.weft.weaver;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Source positions. */
final class Lines {
    static final int UNKNOWN = -1;

    private Lines() {}

    static int of(AbstractInsnNode instruction) {
        for (AbstractInsnNode node = instruction; node != null; node = node.getPrevious()) {
            if (node instanceof LineNumberNode number) {
                return number.line;
            }
        }
        return UNKNOWN;
    }

    static int first(InsnList code) {
        for (AbstractInsnNode node : code) {
            if (node instanceof LineNumberNode number) {
                return number.line;
            }
        }
        return UNKNOWN;
    }

    /** Gives the code that follows this line, if it is known. */
    static InsnList start(int line) {
        InsnList out = new InsnList();
        if (line != UNKNOWN) {
            LabelNode start = new LabelNode();
            out.add(start);
            out.add(new LineNumberNode(line, start));
        }
        return out;
    }

    /** A place as a stack trace prints it. */
    static String place(ClassNode type, MethodNode method, int line) {
        return new StackTraceElement(type.name.replace('/', '.'), method.name, type.sourceFile, line).toString();
    }
}
