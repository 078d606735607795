package dev.weft.remote.codec;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import dev.weft.fiber.internal.Log;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The codecs of enums, which go by the writer's ordinal and are matched by name, and of their sets and maps. */
@SuppressWarnings({"unchecked", "EnumOrdinal"})
final class Enums {
    /** Stands for an enum that is known only at run time. */
    private enum Any {}

    static final Codec<Collection<?>> SET = new Codec<>(
            (to, set) -> {
                EnumSet<Any> some = set.isEmpty() ? EnumSet.complementOf((EnumSet<Any>) set) : (EnumSet<Any>) set;
                to.writeClass(to.out, ((Collection<?>) some).iterator().next().getClass());
                to.writeAll(set.toArray());
            },
            from -> {
                Class<Any> type = readType(from);
                List<?> elements = Arrays.asList(from.readAll());
                if (type == null) {
                    return null;
                }
                EnumSet<Any> set = EnumSet.noneOf(type);
                set.addAll((List<Any>) elements);
                return set;
            });

    static final Codec<Map<?, ?>> MAP = new Codec<>(
            (to, map) -> {
                to.writeClass(to.out, keyType(to.types, (EnumMap<?, ?>) map));
                Containers.writeMap(to, map);
            },
            from -> {
                Class<Any> type = readType(from);
                Map<?, ?> map = type == null ? new HashMap<>() : new EnumMap<>(type);
                return Containers.readMap(from, (Map<@Nullable Object, @Nullable Object>) map);
            });

    private Enums() {}

    static List<String> namesOf(Class<?> type) {
        return Arrays.stream(type.getEnumConstants())
                .map(constant -> ((Enum<?>) constant).name())
                .toList();
    }

    static Codec<Enum<?>> codec(Class<?> type, List<String> theirs) {
        Map<String, Enum<?>> byName = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            byName.put(((Enum<?>) constant).name(), (Enum<?>) constant);
        }
        @Nullable Enum<?>[] matched = theirs.stream().map(byName::get).toArray(Enum<?>[]::new);
        return new Codec<>((to, constant) -> to.out.writeVarInt(constant.ordinal(), true), from -> {
            int ordinal = from.in.readVarInt(true);
            if (matched[ordinal] == null && !from.skipping) {
                throw new KryoException(
                        type.getName() + " has no constant " + Log.quote(theirs.get(ordinal)) + " here");
            }
            return matched[ordinal];
        });
    }

    /** Null while skipping. */
    private static @Nullable Class<Any> readType(Decoder from) {
        Registration registration = Objects.requireNonNull(from.readClass(from.in));
        if (!from.skipping && !registration.getType().isEnum()) {
            throw new KryoException("an EnumSet or EnumMap is of an enum that is not registered here");
        }
        return from.skipping ? null : (Class<Any>) registration.getType();
    }

    /** An empty map tells its key type only by refusing the constants of others. */
    private static Class<?> keyType(Types types, EnumMap<?, ?> map) {
        if (!map.isEmpty()) {
            return map.keySet().iterator().next().getDeclaringClass();
        }
        Map<Object, @Nullable Object> probe = (Map<Object, @Nullable Object>) (Map<?, ?>) map.clone();
        for (Class<?> type : types.enums()) {
            try {
                probe.put(type.getEnumConstants()[0], null);
                return type;
            } catch (ClassCastException another) {
                // Try the next.
            }
        }
        throw new KryoException("the key type of an EnumMap is not registered");
    }
}
