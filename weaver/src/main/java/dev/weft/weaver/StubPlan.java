package dev.weft.weaver;

import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * The stub of a marked interface, as the run time's {@code Stub} describes it.
 *
 * @param signatures the methods that it forwards, inherited ones included. A method's number is its place here.
 */
record StubPlan(String contract, List<String> signatures) {
    /** Keeps the one method that dispatches them all within the size that can be woven. */
    private static final int MAX_METHODS = 200;

    private static final Set<String> OF_OBJECT =
            Set.of("equals(Ljava/lang/Object;)Z", "hashCode()I", "toString()Ljava/lang/String;");

    /** Null for a type that gets no stub. */
    static @Nullable StubPlan of(ClassNode type, Hierarchy hierarchy) {
        if ((type.access & (Opcodes.ACC_INTERFACE | Opcodes.ACC_ANNOTATION)) != Opcodes.ACC_INTERFACE
                || Annotations.find(type.invisibleAnnotations, Spi.SUSPENDABLE) == null
                || type.permittedSubclasses != null
                || (type.version & 0xFFFF) < Opcodes.V1_8) {
            return null;
        }
        SortedSet<String> signatures = new TreeSet<>();
        for (ClassHeader ancestor : hierarchy.lineage(type.name)) {
            for (String signature : ancestor.methods().keySet()) {
                if (ancestor.isInterface() && ancestor.declaresVirtual(signature) && !OF_OBJECT.contains(signature)) {
                    signatures.add(signature);
                }
            }
        }
        return signatures.isEmpty() || signatures.size() > MAX_METHODS
                ? null
                : new StubPlan(type.name, List.copyOf(signatures));
    }

    /** The methods that wait in this type's stub, if it has one. The mark alone does not cover the inherited ones. */
    static List<String> waitsOf(ClassNode type, Hierarchy hierarchy) {
        StubPlan plan = of(type, hierarchy);
        return plan == null ? List.of() : plan.signatures;
    }

    String name() {
        return contract + "$$WeftStub";
    }
}
