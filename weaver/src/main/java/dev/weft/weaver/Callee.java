package dev.weft.weaver;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What a call can land in: one method's body or, if {@code virtual}, that of any override too.
 *
 * @param owner the class that declares the method
 */
record Callee(String owner, String signature, boolean virtual) {
    static final Callee SUSPEND = body(Spi.CONTINUATION, "suspend()Z");

    static Callee body(String owner, String signature) {
        return new Callee(owner, signature, false);
    }

    static Callee dispatch(String owner, String signature) {
        return new Callee(owner, signature, true);
    }

    static Callee of(MethodInsnNode call, Hierarchy hierarchy) {
        return new Callee(call.owner, call.name + call.desc, isVirtual(call)).resolved(hierarchy);
    }

    static boolean isVirtual(MethodInsnNode call) {
        return call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
    }

    /** For one whose owner is the class that a call names, and which may only inherit the method. */
    Callee resolved(Hierarchy hierarchy) {
        ClassHeader declarer = hierarchy.declarer(owner, signature);
        return declarer == null
                ? this
                : new Callee(declarer.name(), signature, virtual && declarer.declaresVirtual(signature));
    }

    // Written out because a record's own are linked on first use, which costs the agent tens of milliseconds.

    @Override
    public boolean equals(Object other) {
        return other instanceof Callee that
                && virtual == that.virtual
                && owner.equals(that.owner)
                && signature.equals(that.signature);
    }

    @Override
    public int hashCode() {
        return (owner.hashCode() * 31 + signature.hashCode()) * 31 + Boolean.hashCode(virtual);
    }
}
