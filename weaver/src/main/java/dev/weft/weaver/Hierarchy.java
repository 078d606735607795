package dev.weft.weaver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers questions about types from their class files. A class that is absent or unreadable is simply unknown. */
final class Hierarchy {
    private static final String OBJECT = "java/lang/Object";

    private final ClassPath classPath;
    private final Memo<String, Optional<ClassHeader>> headers = new Memo<>();
    private final Memo<String, List<ClassHeader>> lineages = new Memo<>();

    Hierarchy(ClassPath classPath) {
        this.classPath = classPath;
    }

    @Nullable
    ClassHeader header(String name) {
        Optional<ClassHeader> known = headers.get(name);
        return (known != null ? known : headers.keep(name, read(name))).orElse(null);
    }

    /** The type, its super classes in order, then all their interfaces. */
    List<ClassHeader> lineage(String name) {
        List<ClassHeader> known = lineages.get(name);
        return known != null ? known : lineages.keep(name, collectLineage(name));
    }

    boolean isSubtype(String name, String ancestor) {
        for (ClassHeader type : lineage(name)) {
            if (type.name().equals(ancestor)) {
                return true;
            }
        }
        return false;
    }

    /** The type whose declaration a reference to the method of {@code owner} resolves to. */
    @Nullable
    ClassHeader declarer(String owner, String signature) {
        ClassHeader found = null;
        for (ClassHeader type : lineage(owner)) {
            if (type.declares(signature)) {
                if (!type.isInterface() || type.name().equals(owner)) {
                    return type;
                }
                if (type.declaresVirtual(signature) && (found == null || isSubtype(type.name(), found.name()))) {
                    found = type;
                }
            }
        }
        return found;
    }

    /**
     * Whether this is the one abstract method of a functional interface. The JDK's must say that they are, which leaves
     * out the likes of {@code Iterable} and {@code Comparable}.
     */
    boolean isFunctionalMethod(String owner, String signature) {
        ClassHeader type = header(owner);
        ClassHeader declarer = declarer(owner, signature);
        if (type == null || declarer == null || !type.isInterface() || !declarer.declaresAbstract(signature)) {
            return false;
        }
        if (type.isJdk() && !type.markedFunctional()) {
            return false;
        }
        Set<String> abstractMethods = abstractMethods(owner);
        return abstractMethods.contains(signature) && (type.markedFunctional() || abstractMethods.size() == 1);
    }

    private Set<String> abstractMethods(String name) {
        ClassHeader object = header(OBJECT);
        Set<String> signatures = new HashSet<>();
        for (ClassHeader type : lineage(name)) {
            for (String signature : type.methods().keySet()) {
                ClassHeader declarer = declarer(name, signature);
                if (declarer != null
                        && declarer.declaresAbstract(signature)
                        && (object == null || !object.declares(signature))) {
                    signatures.add(signature);
                }
            }
        }
        return signatures;
    }

    private List<ClassHeader> collectLineage(String name) {
        List<ClassHeader> lineage = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (String next = name; next != null && seen.add(next); ) {
            ClassHeader type = header(next);
            if (type == null) {
                break;
            }
            lineage.add(type);
            next = type.superName();
        }
        for (int i = 0; i < lineage.size(); i++) {
            for (String implemented : lineage.get(i).interfaces()) {
                ClassHeader type = seen.add(implemented) ? header(implemented) : null;
                if (type != null) {
                    lineage.add(type);
                }
            }
        }
        return List.copyOf(lineage);
    }

    private Optional<ClassHeader> read(String name) {
        CodeSource source = name.startsWith("[") ? null : classPath.sourceOf(name);
        try {
            return source == null ? Optional.empty() : Optional.of(ClassHeader.read(source.read(name), source));
        } catch (IOException | RuntimeException unreadable) {
            return Optional.empty();
        }
    }
}
