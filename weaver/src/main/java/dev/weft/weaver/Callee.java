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
        String signature = call.name + call.desc;
        ClassHeader declarer = hierarchy.declarer(call.owner, signature);
        boolean virtual = call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
        return declarer == null
                ? new Callee(call.owner, signature, virtual)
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
