package dev.weft.remote.codec;

import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the classes that some types can hold: through permitted subclasses, components and type arguments. */
final class Reach {
    private static final Pattern RUNTIME_PACKAGES =
            Pattern.compile("dev\\.weft\\.(fiber|agent|mailbox|channel|ring|actor|io|supervision|behavior)(\\..*)?");

    /** Enums, arrays, and the classes that have serializers. */
    final Set<Class<?>> simple = new HashSet<>();

    final Map<Class<?>, Composite> composites = new HashMap<>();

    /** The classes that cannot travel, with the reason. A protocol may have messages that stay at home. */
    final Map<Class<?>, String> refused = new HashMap<>();

    private final Set<Class<?>> custom;
    private final Set<Type> seen = new HashSet<>();

    Reach(Set<Class<?>> custom) {
        this.custom = custom;
        custom.forEach(this::visit);
    }

    static boolean isOfJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
    }

    void visit(Type type) {
        if (!seen.add(type)) {
            return;
        }
        if (type instanceof Class<?> plain) {
            visitClass(plain);
        } else if (type instanceof ParameterizedType generic) {
            visit(generic.getRawType());
            visitAll(generic.getActualTypeArguments());
        } else if (type instanceof GenericArrayType array) {
            visit(new Expected(array).erased);
            visit(array.getGenericComponentType());
        } else if (type instanceof WildcardType wildcard) {
            visitAll(wildcard.getUpperBounds());
            visitAll(wildcard.getLowerBounds());
        } else if (type instanceof TypeVariable<?> variable) {
            visitAll(variable.getBounds());
        }
    }

    private void visitAll(Type[] types) {
        Arrays.stream(types).forEach(this::visit);
    }

    private void visitClass(Class<?> type) {
        if (type.isEnum() || custom.stream().anyMatch(base -> base.isAssignableFrom(type))) {
            simple.add(type);
        } else if (type.isArray()) {
            if (Builtins.exactly(type) == null) {
                simple.add(type);
                visit(type.getComponentType());
            }
        } else if (!isOfJdk(type)) {
            if (type.isSealed()) {
                visitAll(type.getPermittedSubclasses());
            }
            if (!Modifier.isAbstract(type.getModifiers()) && (type.isRecord() || Builtins.forFamilyOf(type) == null)) {
                visitComposite(type);
            }
        }
    }

    private void visitComposite(Class<?> type) {
        if (!type.isRecord() && RUNTIME_PACKAGES.matcher(type.getPackageName()).matches()) {
            refused.put(type, "it belongs to one JVM");
            return;
        }
        Composite composite;
        try {
            composite = new Composite(type);
        } catch (IllegalArgumentException unfit) {
            refused.put(type, String.valueOf(unfit.getMessage()));
            return;
        }
        composites.put(type, composite);
        composite.declared().forEach(component -> visit(component.declared));
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            if (level.getGenericSuperclass() instanceof ParameterizedType generic) {
                visitAll(generic.getActualTypeArguments()); // an inherited field shows only the variable
            }
        }
    }
}
