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
import java.util.stream.Stream;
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

    /** The type of the messages that a ref of this type takes, or the refs inside it if they are all alike. */
    Class<?> messageType() {
        List<Class<?>> found = messageTypes().distinct().toList();
        return found.size() == 1 ? found.get(0) : Object.class;
    }

    private Stream<Class<?>> messageTypes() {
        if (declared instanceof GenericArrayType array) {
            return new Expected(array.getGenericComponentType()).messageTypes();
        } else if (erased == ActorRef.class && declared instanceof ParameterizedType ref) {
            return Stream.of(messageTypeOf(ref));
        }
        return erased.isAssignableFrom(ActorRef.class)
                ? Stream.of(Object.class)
                : inner.stream().flatMap(Expected::messageTypes);
    }

    /** Whether a value that fits, or one inside it, may travel as a class that does not. */
    boolean mayArriveAsAnother() {
        boolean family =
                Stream.of(Collection.class, Map.class, Throwable.class).anyMatch(root -> root.isAssignableFrom(erased));
        return (family
                        && !List.of(Collection.class, List.class, Set.class, Map.class)
                                .contains(erased))
                || inner.stream().anyMatch(Expected::mayArriveAsAnother);
    }

    private static Class<?> messageTypeOf(ParameterizedType ref) {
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
        return misfitIn(value, null);
    }

    /** The same for the classes that values will arrive as, if the sender's types are given. */
    @Nullable
    String misfitIn(@Nullable Object value, @Nullable Types sender) {
        if (value == null) {
            return erased.isPrimitive() ? "null" : null;
        }
        Class<?> type = sender == null
                ? value.getClass()
                : sender.registrationOf(value.getClass()).getType();
        if (!boxed.isAssignableFrom(type) && (sender == null || mayArriveAsAnother())) {
            return type.getTypeName();
        } else if (inner.isEmpty()) {
            return null;
        } else if (value instanceof Optional<?> optional) {
            return inner.get(0).misfitIn(optional.orElse(null), sender);
        } else if (value instanceof Collection<?> elements && Iterable.class.isAssignableFrom(erased)) {
            return inner.get(0).misfitAmong(elements, sender);
        } else if (value instanceof Map<?, ?> map && inner.size() == 2) {
            String key = inner.get(0).misfitAmong(map.keySet(), sender);
            return key != null ? key : inner.get(1).misfitAmong(map.values(), sender);
        }
        return null;
    }

    private @Nullable String misfitAmong(Collection<?> elements, @Nullable Types sender) {
        for (Object element : elements) {
            String misfit = misfitIn(element, sender);
            if (misfit != null) {
                return misfit;
            }
        }
        return null;
    }
}
