package dev.weft.weaver;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * What to do with a method that may wait.
 *
 * @param entry the types on entry
 * @param mode the local that will hold the frame's mode; those above it are free
 * @param sites the calls at which its frame can be saved
 * @param handlers the exception handlers that a site can throw to
 * @param pins the calls that may wait, at which its frame cannot be saved
 */
record MethodPlan(
        MethodNode method, TypeState entry, int mode, List<Site> sites, List<LabelNode> handlers, List<Pin> pins) {

    MethodPlan {
        sites = List.copyOf(sites);
        handlers = List.copyOf(handlers);
        pins = List.copyOf(pins);
    }

    String signature() {
        return method.name + method.desc;
    }

    /**
     * Whether a saved frame names its site. A bridge has only one, and no line that a dump would miss; and every actor
     * with a result type has a bridge under each of its waits.
     */
    boolean savesSiteId() {
        return (method.access & Opcodes.ACC_BRIDGE) == 0
                || sites.size() > 1
                || sites.get(0).savedInts() > 0;
    }

    boolean isWoven() {
        return !sites.isEmpty();
    }
}
