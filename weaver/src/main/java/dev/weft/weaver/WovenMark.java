package dev.weft.weaver;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;

/** The content of the {@code Woven} annotation, whose documentation gives the format. */
record WovenMark(int version, List<String> methods, List<String> waits) {
    static WovenMark of(List<MethodPlan> plans, List<String> wovenByHand) {
        List<String> methods = new ArrayList<>(wovenByHand);
        List<String> waits = new ArrayList<>();
        for (MethodPlan plan : plans) {
            if (plan.isWoven()) {
                methods.add(plan.signature());
            }
            Set<String> lines = new LinkedHashSet<>();
            for (Site site : plan.sites()) {
                lines.add(Integer.toString(site.line()));
            }
            for (Pin pin : plan.pins()) {
                lines.add(entryFor(pin));
            }
            waits.add(plan.signature() + "." + String.join(".", lines));
        }
        return new WovenMark(Spi.VERSION, methods, waits);
    }

    /** All the lines of a huge method might not fit one of a class file's strings. */
    private static String entryFor(Pin pin) {
        return (pin.reason().coversMethod() ? "" : Integer.toString(pin.line())) + pin.reason().code;
    }

    static @Nullable WovenMark on(ClassNode type) {
        AnnotationNode annotation = Annotations.find(type.visibleAnnotations, Spi.WOVEN);
        if (annotation == null) {
            return null;
        }
        int version = valueOf(annotation, "version") instanceof Integer number ? number : 0;
        return new WovenMark(version, strings(annotation, "methods"), strings(annotation, "waits"));
    }

    boolean lists(String signature) {
        return version == Spi.VERSION && methods.contains(signature);
    }

    void writeTo(ClassVisitor type, String name) {
        AnnotationVisitor annotation = type.visitAnnotation(Spi.WOVEN, true);
        annotation.visit("version", version);
        annotation.visit("type", Type.getObjectType(name));
        write(annotation, "methods", methods);
        write(annotation, "waits", waits);
        annotation.visitEnd();
    }

    private static void write(AnnotationVisitor annotation, String name, List<String> values) {
        if (!values.isEmpty()) {
            AnnotationVisitor array = annotation.visitArray(name);
            for (String value : values) {
                array.visit(null, value);
            }
            array.visitEnd();
        }
    }

    private static List<String> strings(AnnotationNode annotation, String name) {
        return valueOf(annotation, name) instanceof List<?> values
                ? values.stream().map(String::valueOf).toList()
                : List.of();
    }

    private static @Nullable Object valueOf(AnnotationNode annotation, String name) {
        int at = annotation.values == null ? -1 : annotation.values.indexOf(name);
        return at < 0 ? null : annotation.values.get(at + 1);
    }
}
