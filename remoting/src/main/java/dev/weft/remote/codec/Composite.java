package dev.weft.remote.codec;

import com.esotericsoftware.kryo.KryoException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objenesis.instantiator.ObjectInstantiator;
import org.objenesis.strategy.StdInstantiatorStrategy;

/** A record or a plain class: its components one after the other, which a reader matches to its own by name. */
final class Composite {
    /** @param mayArriveAsAnother whether a value of the declared type may be read as one that is not */
    private record Part(Field field, Expected expected, Class<?> messageType, boolean mayArriveAsAnother) {}

    private final Class<?> type;
    private final boolean isRecord; // asking the class is a native call
    private final Part[] parts;
    private final @Nullable Constructor<?> constructor;
    private final @Nullable ObjectInstantiator<?> bare;

    /** Throws {@link IllegalArgumentException} with the reason, if the class cannot travel. */
    Composite(Class<?> type) {
        this.type = type;
        isRecord = type.isRecord();
        try {
            parts = (isRecord ? componentsOf(type) : fieldsOf(type))
                    .stream().map(Composite::part).toArray(Part[]::new);
        } catch (NoSuchFieldException impossible) {
            throw new IllegalStateException(impossible);
        }
        Class<?>[] parameters = Arrays.stream(parts, 0, isRecord ? parts.length : 0)
                .map(part -> part.field.getType())
                .toArray(Class<?>[]::new);
        constructor = Arrays.stream(type.getDeclaredConstructors())
                .filter(candidate -> Arrays.equals(candidate.getParameterTypes(), parameters))
                .findAny()
                .map(found -> opened(found, type))
                .orElse(null);
        bare = constructor == null ? new StdInstantiatorStrategy().newInstantiatorOf(type) : null;
    }

    private static List<Field> componentsOf(Class<?> type) throws NoSuchFieldException {
        List<Field> fields = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            fields.add(type.getDeclaredField(component.getName()));
        }
        return fields;
    }

    private static List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) || Modifier.isTransient(field.getModifiers())) {
                    continue;
                } else if (field.isSynthetic()) {
                    throw new IllegalArgumentException("it holds on to its surroundings. Make it a static class");
                } else if (fields.stream().anyMatch(other -> other.getName().equals(field.getName()))) {
                    throw new IllegalArgumentException("it has two fields named " + field.getName());
                }
                fields.add(field);
            }
        }
        fields.sort(Comparator.comparing(Field::getName));
        return fields;
    }

    private static Part part(Field field) {
        Expected expected = new Expected(field.getGenericType());
        return new Part(
                opened(field, field.getDeclaringClass()),
                expected,
                expected.messageType(),
                expected.mayArriveAsAnother());
    }

    private static <T extends AccessibleObject> T opened(T member, Class<?> owner) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException(
                    "the package " + owner.getPackageName() + " is not open to dev.weft.remoting");
        }
        return member;
    }

    List<String> names() {
        return Arrays.stream(parts).map(part -> part.field.getName()).toList();
    }

    List<Expected> declared() {
        return Arrays.stream(parts).map(Part::expected).toList();
    }

    /** Writes this build's components, and reads those of the given names. */
    Codec<Object> codec(List<String> theirs) {
        int[] places = theirs.stream().mapToInt(names()::indexOf).toArray();
        @Nullable
        Object[] absent =
                Arrays.stream(parts).map(part -> part.expected.absent()).toArray();
        return new Codec<>(this::write, from -> read(from, places, absent));
    }

    private void write(Encoder to, Object whole) {
        Class<?> outer = to.accepts;
        for (Part part : parts) {
            Object value;
            try {
                value = part.field.get(whole);
            } catch (IllegalAccessException impossible) {
                throw new IllegalStateException(impossible);
            }
            if (part.mayArriveAsAnother && value != null) {
                checkArrival(part, value, to.types);
            }
            to.accepts = part.messageType;
            to.write(value);
        }
        to.accepts = outer;
    }

    private void checkArrival(Part part, Object value, Types types) {
        String misfit = part.expected.misfitIn(value, types);
        if (misfit != null) {
            throw new KryoException(describe(part) + ", but would arrive with a " + misfit
                    + ". Declare a more general type, or add a serializer");
        }
    }

    private @Nullable Object read(Decoder from, int[] places, @Nullable Object[] absent) {
        @Nullable Object[] values = absent.clone();
        for (int place : places) {
            if (place < 0 || from.skipping) {
                from.skip();
            } else {
                values[place] = readPart(from, parts[place]);
            }
        }
        try {
            return from.skipping ? null : make(values, places);
        } catch (InvocationTargetException refused) {
            throw new KryoException(
                    "the constructor of " + type.getName() + " threw " + refused.getCause(), refused.getCause());
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    private @Nullable Object readPart(Decoder from, Part part) {
        Object value;
        try {
            value = from.read();
        } catch (KryoException inner) {
            inner.addTrace("in " + type.getName() + "." + part.field.getName());
            throw inner;
        }
        String misfit = part.expected.misfitIn(value);
        if (misfit != null) {
            throw new KryoException(describe(part) + " here, but its sender's holds " + misfit);
        }
        return value;
    }

    @SuppressWarnings("NullAway") // there is a constructor or an instantiator
    private Object make(@Nullable Object[] values, int[] places) throws ReflectiveOperationException {
        if (isRecord) {
            return constructor.newInstance(values);
        }
        Object whole = constructor != null ? constructor.newInstance() : bare.newInstance();
        for (int place : places) {
            if (place >= 0) {
                parts[place].field.set(whole, values[place]);
            }
        }
        return whole;
    }

    private String describe(Part part) {
        return "the component " + part.field.getName() + " of " + type.getName() + " is declared as "
                + part.expected.declared.getTypeName();
    }
}
