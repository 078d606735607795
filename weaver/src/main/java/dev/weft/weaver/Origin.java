package dev.weft.weaver;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** Where a resumed frame gets one of its values from. */
sealed interface Origin {
    Origin SAVED = new Saved();
    Origin DUMMY = new Dummy();

    /** From the saved frame. */
    record Saved() implements Origin {}

    /** Zero or null, because that is its value or because it is never read. */
    record Dummy() implements Origin {}

    /** By repeating the instruction that pushed it. */
    record Constant(AbstractInsnNode instruction) implements Origin {}

    /** By reading a final field of {@code this} again. */
    record OwnField(FieldInsnNode read) implements Origin {}

    /** From a local, which is restored first. */
    record Copy(int local) implements Origin {}
}
