package dev.weft.remote.codec;

import dev.weft.actor.ActorRef;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The declared type of a component, against which a value from another build is checked, elements and all. */
final class Expected {
    final Type declared;
    final Class<?> erased;

    private final Class<?> boxed;

    /** The type arguments of one of the JDK's containers. */
    private final List<Expected> inner;

    Expected(Type declared) {
        this.declared = declared;
        erased = erase(declared);
        boxed = boxed(erased);
        inner = declared instanceof ParameterizedType generic
                        && erased.getName().startsWith("java.")
                ? Arrays.stream(generic.getActualTypeArguments())
                        .map(Expected::new)
                        .toList()
                : List.of();
    }

    static Class<?> boxed(Class<?> type) {
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    private static Class<?> erase(Type type) {
        if (type instanceof ParameterizedType generic) {
            return erase(generic.getRawType());
        } else if (type instanceof GenericArrayType array) {
            return erase(array.getGenericComponentType()).arrayType();
        } else if (type instanceof TypeVariable<?> variable) {
            return erase(variable.getBounds()[0]);
        } else if (type instanceof WildcardType wildcard) {
            return erase(wildcard.getUpperBounds()[0]);
        }
        return (Class<?>) type;
    }

    /** The type of the messages that a ref of this type takes. */
    Class<?> messageType() {
        if (erased != ActorRef.class || !(declared instanceof ParameterizedType ref)) {
            return Object.class;
        }
        Type argument = ref.getActualTypeArguments()[0];
        return erase(
                argument instanceof WildcardType any && any.getLowerBounds().length > 0
                        ? any.getLowerBounds()[0]
                        : argument);
    }

    /** What stands in for a component that the sender lacks. */
    @Nullable
    Object absent() {
        if (erased.isPrimitive()) {
            return Array.get(Array.newInstance(erased, 1), 0);
        }
        return Map.<Class<?>, Object>of(
                        Optional.class, Optional.empty(),
                        Collection.class, List.of(),
                        List.class, List.of(),
                        Set.class, Set.of(),
                        Map.class, Map.of())
                .get(erased);
    }

    /** Null if the value fits, and otherwise the name of the class that does not. */
    @Nullable
    String misfitIn(@Nullable Object value) {
        if (value == null) {
            return erased.isPrimitive() ? "null" : null;
        } else if (!boxed.isInstance(value)) {
            return value.getClass().getTypeName();
        } else if (inner.isEmpty()) {
            return null;
        } else if (value instanceof Optional<?> optional) {
            return inner.get(0).misfitIn(optional.orElse(null));
        } else if (value instanceof Collection<?> elements && Iterable.class.isAssignableFrom(erased)) {
            return inner.get(0).misfitAmong(elements);
        } else if (value instanceof Map<?, ?> map && inner.size() == 2) {
            String key = inner.get(0).misfitAmong(map.keySet());
            return key != null ? key : inner.get(1).misfitAmong(map.values());
        }
        return null;
    }

    private @Nullable String misfitAmong(Collection<?> elements) {
        for (Object element : elements) {
            String misfit = misfitIn(element);
            if (misfit != null) {
                return misfit;
            }
        }
        return null;
    }
}
