package dev.weft.fiber.internal;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the method that a call lands in, by the JVM's own rules. Gives null if there is none, or no telling. */
final class Dispatch {
    private Dispatch() {}

    /** Resolution (JVMS 5.4.3.3 and 5.4.3.4): the declaration that a reference to {@code owner}'s method means. */
    static @Nullable Declaration resolve(Class<?> owner, String signature) {
        try {
            for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
                Declaration declared = DeclaredMethods.find(type, signature);
                if (declared != null) {
                    return declared;
                }
            }
            return fromInterfaces(owner, signature);
        } catch (LinkageError e) {
            return null;
        }
    }

    /** Selection (JVMS 5.4.6): what a virtual call of the resolved method runs for this class of receiver. */
    static @Nullable Declaration select(Class<?> receiver, Declaration resolved) {
        try {
            List<Declaration> overriders = overriders(receiver, resolved);
            return overriders.isEmpty()
                    ? fromInterfaces(receiver, resolved.signature())
                    : overriders.get(overriders.size() - 1);
        } catch (LinkageError e) {
            return null;
        }
    }

    /** The methods of the class and its super classes that are, or override, the resolved one; the lowest last. */
    private static List<Declaration> overriders(@Nullable Class<?> type, Declaration resolved) {
        if (type == null) {
            return new ArrayList<>();
        }
        if (type == resolved.type()) {
            return new ArrayList<>(List.of(resolved));
        }
        List<Declaration> above = overriders(type.getSuperclass(), resolved);
        Declaration own = DeclaredMethods.find(type, resolved.signature());
        if (own != null && own.isVirtual() && (resolved.type().isInterface() || isOverridden(above, type))) {
            above.add(own);
        }
        return above;
    }

    private static boolean isOverridden(List<Declaration> methods, Class<?> subclass) {
        for (Declaration method : methods) {
            if (method.isOverridableIn(subclass)) {
                return true;
            }
        }
        return false;
    }

    /** The one maximally specific default method; failing that, an abstract one. */
    private static @Nullable Declaration fromInterfaces(Class<?> type, String signature) {
        List<Declaration> candidates = new ArrayList<>();
        for (Class<?> contract : interfacesOf(type, new LinkedHashSet<>())) {
            Declaration declared = DeclaredMethods.find(contract, signature);
            if (declared != null && declared.isVirtual()) {
                candidates.add(declared);
            }
        }
        Declaration concrete = null;
        Declaration unimplemented = null;
        for (Declaration candidate : candidates) {
            if (candidate.is(Modifier.ABSTRACT)) {
                unimplemented = candidate;
            } else if (isMaximallySpecific(candidate, candidates)) {
                if (concrete != null) {
                    return null;
                }
                concrete = candidate;
            }
        }
        return concrete != null ? concrete : unimplemented;
    }

    private static boolean isMaximallySpecific(Declaration candidate, List<Declaration> all) {
        for (Declaration other : all) {
            if (other.type() != candidate.type() && candidate.type().isAssignableFrom(other.type())) {
                return false;
            }
        }
        return true;
    }

    private static Set<Class<?>> interfacesOf(Class<?> type, Set<Class<?>> found) {
        for (Class<?> next = type; next != null; next = next.getSuperclass()) {
            for (Class<?> contract : next.getInterfaces()) {
                if (found.add(contract)) {
                    interfacesOf(contract, found);
                }
            }
        }
        return found;
    }
}
