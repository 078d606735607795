package dev.weft.weaver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.zip.CRC32;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * An empty method whose name is a hash of what a class's frames save. The JVM refuses a hot swap that adds or removes a
 * method, and so refuses one under which a parked fiber's frames would be misread.
 *
 * <p>It is private, so the default {@code serialVersionUID} ignores it. An interface too old to have such a method has no
 * woven ones either.
 */
final class LayoutSeal {
    private static final String PREFIX = "weft$$";

    private LayoutSeal() {}

    /** Writes nothing for a class with no woven method. */
    static void writeTo(ClassVisitor type, List<MethodPlan> plans) {
        SortedSet<String> layouts = new TreeSet<>();
        for (MethodPlan plan : plans) {
            if (plan.isWoven()) {
                layouts.add(layoutOf(plan));
            }
        }
        if (layouts.isEmpty()) {
            return;
        }
        CRC32 hash = new CRC32();
        hash.update(String.join("\n", layouts).getBytes(UTF_8));
        int access = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
        MethodVisitor seal = type.visitMethod(access, PREFIX + Long.toHexString(hash.getValue()), "()V", null, null);
        seal.visitCode();
        seal.visitInsn(Opcodes.RETURN);
        seal.visitMaxs(0, 0);
        seal.visitEnd();
    }

    /** Leaves out lines and constants, which a swap may change freely. */
    private static String layoutOf(MethodPlan plan) {
        StringBuilder layout = new StringBuilder(plan.signature());
        for (Site site : plan.sites()) {
            layout.append(" call ").append(site.call().owner).append('.');
            layout.append(site.call().name).append(site.call().desc);
            appendValues(layout.append(" locals"), site.locals());
            appendValues(layout.append(" operands"), site.operands());
            if (site.receiver() != null) {
                layout.append(" on ").append(site.receiver().local());
            }
        }
        return layout.toString();
    }

    private static void appendValues(StringBuilder layout, List<Site.Value> values) {
        for (Site.Value value : values) {
            if (value.isSaved()) {
                layout.append(' ')
                        .append(value.index())
                        .append(':')
                        .append(value.type().item());
            }
        }
    }
}
