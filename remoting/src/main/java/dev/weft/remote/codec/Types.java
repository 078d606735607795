package dev.weft.remote.codec;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import dev.weft.fiber.internal.Log;
import dev.weft.remote.codec.Layout.Form;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The types that a node can send and read. They are fixed at its start, and numbered in the order of their names. */
public final class Types {
    /** The ids below are the protocol's own. */
    static final int FIRST_ID = 80;

    /** How many names of types, components and constants a node may have in all. */
    static final int MAX_NAMES = 65_536;

    private final Map<Class<?>, Serializer<?>> custom;
    private final Reach reach;
    private final Map<String, Class<?>> byName = new TreeMap<>();
    private final List<Layout> layouts = new ArrayList<>();

    /** Also learns the classes that travel as others. */
    private final Map<Class<?>, Registration> writers = new ConcurrentHashMap<>();

    /** Throws {@link IllegalArgumentException} if one of the roots can never be sent. */
    public Types(Collection<Class<?>> roots, Map<Class<?>, Serializer<?>> custom) {
        this.custom = Map.copyOf(custom);
        for (Class<?> type : custom.keySet()) {
            if (Builtins.exactly(type) != null) {
                throw new IllegalArgumentException(type.getTypeName() + " is built in, and takes no serializer");
            }
        }
        reach = new Reach(this.custom.keySet());
        roots.forEach(reach::visit);
        Stream.concat(reach.simple.stream(), reach.composites.keySet().stream()).forEach(this::name);
        for (Class<?> type : byName.values()) {
            Layout layout = layoutOf(type);
            writers.put(type, readerFor(layout, FIRST_ID + layouts.size()));
            layouts.add(layout);
        }
        roots.forEach(this::checkRoot);
        if (layouts.stream().mapToInt(layout -> 1 + layout.parts().size()).sum() > MAX_NAMES) {
            throw new IllegalArgumentException(
                    "The message types have more than " + MAX_NAMES + " names of types, components and constants");
        }
    }

    private void name(Class<?> type) {
        if (byName.put(type.getName(), type) != null) {
            throw new IllegalArgumentException("Two message types, of two class loaders, are named " + type.getName());
        }
    }

    private void checkRoot(Class<?> root) {
        if (find(root) == null && !root.isSealed()) {
            throw new IllegalArgumentException(
                    Modifier.isAbstract(root.getModifiers())
                            ? root.getName() + " is not sealed, so its subclasses are unknown. Register those"
                            : whyNot(root));
        }
    }

    /** That of the nearest superclass or interface that has one. */
    private @Nullable Serializer<?> serializerOf(Class<?> type) {
        return nearest(byName.values().stream().filter(custom::containsKey), type)
                .map(custom::get)
                .orElse(null);
    }

    private static Optional<Class<?>> nearest(Stream<Class<?>> candidates, Class<?> type) {
        return candidates
                .filter(base -> base.isAssignableFrom(type))
                .reduce((one, other) -> one.isAssignableFrom(other) ? other : one);
    }

    private Form formOf(Class<?> type) {
        if (serializerOf(type) != null) {
            return Form.CUSTOM;
        }
        return type.isEnum() ? Form.ENUM : type.isArray() ? Form.ARRAY : Form.COMPOSITE;
    }

    private Layout layoutOf(Class<?> type) {
        Form form = formOf(type);
        Composite composite = reach.composites.get(type);
        List<String> parts =
                composite != null ? composite.names() : form == Form.ENUM ? Enums.namesOf(type) : List.of();
        return new Layout(type.getName(), form, parts);
    }

    public List<Layout> layouts() {
        return layouts;
    }

    List<Class<?>> enums() {
        return byName.values().stream()
                .filter(type -> type.isEnum() && type.getEnumConstants().length > 0)
                .toList();
    }

    Registration registrationOf(Class<?> type) {
        Registration known = writers.get(type);
        if (known == null) {
            known = find(type);
            if (known == null) {
                throw new KryoException(whyNot(type));
            }
            writers.put(type, known);
        }
        return known;
    }

    private @Nullable Registration find(Class<?> type) {
        Registration found = writers.getOrDefault(type, Builtins.exactly(type));
        if (found != null) {
            return found;
        }
        return nearest(byName.values().stream().filter(base -> base.isEnum() || custom.containsKey(base)), type)
                .map(writers::get)
                .orElseGet(() -> Builtins.forFamilyOf(type));
    }

    private String whyNot(Class<?> type) {
        String reason = reach.refused.get(type);
        if (reason != null) {
            return type.getTypeName() + " cannot be sent, since " + reason;
        }
        return Reach.isOfJdk(type) && !type.isEnum() && !type.isArray()
                ? type.getTypeName() + " is not supported. Add a serializer for it"
                : type.getTypeName() + " is not registered. Add it to the node's messages";
    }

    /** Reads the layout as this node's class of that name, if there is one that can. */
    @SuppressWarnings("NullAway") // the form says which map has the type
    Registration readerFor(Layout theirs, int id) {
        Class<?> type = byName.get(theirs.name());
        if (type == null) {
            return unknown(theirs, id, Log.quote(theirs.name()) + " is not registered here");
        } else if (formOf(type) != theirs.form()) {
            return unknown(
                    theirs, id, type.getName() + " is " + formOf(type) + " here, but " + theirs.form() + " there");
        }
        Serializer<?> serializer = switch (theirs.form()) {
            case COMPOSITE -> reach.composites.get(type).codec(theirs.parts());
            case ENUM -> Enums.codec(type, theirs.parts());
            case ARRAY -> Containers.array(type);
            case CUSTOM -> Enclosed.codec(type, serializerOf(type));
        };
        return new Registration(type, serializer, id);
    }

    /** A value of an unknown type can be passed over, as in a component that this build lacks. */
    private static Registration unknown(Layout theirs, int id, String reason) {
        Codec<Object> codec = Codec.reading(from -> {
            if (!from.skipping) {
                throw new KryoException(reason);
            }
            switch (theirs.form()) {
                case COMPOSITE -> theirs.parts().forEach(part -> from.skip());
                case ENUM -> from.in.readVarInt(true);
                case ARRAY -> from.readAll();
                case CUSTOM -> Enclosed.skip(from.in);
            }
            return null;
        });
        return new Registration(Layout.class, codec, id);
    }
}
