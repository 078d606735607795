package dev.weft.remote.codec;

import com.esotericsoftware.kryo.KryoException;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The codecs of what holds other values. Each is a count and that many values, in the order of iteration. */
final class Containers {
    static final Codec<Optional<?>> OPTIONAL =
            new Codec<>((to, optional) -> to.write(optional.orElse(null)), from -> Optional.ofNullable(from.read()));

    static final Codec<Map.Entry<?, ?>> ENTRY = new Codec<>(
            (to, entry) -> {
                to.write(entry.getKey());
                to.write(entry.getValue());
            },
            from -> new SimpleImmutableEntry<>(from.read(), from.read()));

    /** As Kryo writes its other primitive arrays. For this one alone it allocates before it has checked the length. */
    static final Codec<boolean[]> BOOLEANS = new Codec<>(
            (to, values) -> {
                to.out.writeVarInt(values.length + 1, true);
                to.out.writeBooleans(values, 0, values.length);
            },
            from -> from.in.readBooleans(from.in.validateArrayLength(from.in.readVarInt(true) - 1)));

    static final Codec<Collection<?>> FIXED_LIST = collection(Collections::unmodifiableList);

    static final Codec<Collection<?>> FIXED_SET =
            collection(elements -> Collections.unmodifiableSet(new LinkedHashSet<>(elements)));

    @SuppressWarnings("JdkObsolete")
    static final Codec<Collection<?>> LINKED_LIST = collection(LinkedList::new);

    static final Codec<Map<?, ?>> FIXED_MAP = new Codec<>(Containers::writeMap, from -> {
        Map<?, ?> map = readMap(from, new LinkedHashMap<>());
        return Collections.unmodifiableMap(map);
    });

    private Containers() {}

    static Codec<@Nullable Object[]> array(Class<?> type) {
        Class<? extends Object[]> arrayType = type.asSubclass(Object[].class);
        return new Codec<>(Encoder::writeAll, from -> {
            @Nullable Object[] values = from.readAll();
            try {
                return from.skipping ? null : Arrays.copyOf(values, values.length, arrayType);
            } catch (ArrayStoreException misfit) {
                throw new KryoException("a " + type.getTypeName() + " holds an element of another type", misfit);
            }
        });
    }

    static Codec<Collection<?>> collection(Function<List<@Nullable Object>, Collection<?>> maker) {
        return new Codec<>(
                (to, collection) -> {
                    if (collection instanceof SortedSet<?> sorted) {
                        checkNatural(sorted, sorted.comparator());
                    } else if (collection instanceof PriorityQueue<?>
                            || collection instanceof PriorityBlockingQueue<?>
                            || collection instanceof DelayQueue<?>) {
                        throw new KryoException("a priority queue would lose its order. Send a list");
                    }
                    to.writeAll(collection.toArray());
                },
                from -> {
                    @Nullable Object[] elements = from.readAll();
                    return from.skipping ? null : maker.apply(Arrays.asList(elements));
                });
    }

    static Codec<Map<?, ?>> map(Supplier<Map<@Nullable Object, @Nullable Object>> maker) {
        return new Codec<>(Containers::writeMap, from -> readMap(from, maker.get()));
    }

    static void writeMap(Encoder to, Map<?, ?> map) {
        if (map instanceof SortedMap<?, ?> sorted) {
            checkNatural(sorted, sorted.comparator());
        }
        List<@Nullable Object> keysAndValues = new ArrayList<>(2 * map.size());
        map.forEach((key, value) -> {
            keysAndValues.add(key);
            keysAndValues.add(value);
        });
        to.writeAll(keysAndValues.toArray());
    }

    static Map<?, ?> readMap(Decoder from, Map<@Nullable Object, @Nullable Object> map) {
        @Nullable Object[] keysAndValues = from.readAll();
        for (int i = 0; i < keysAndValues.length && !from.skipping; i += 2) {
            map.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }

    private static void checkNatural(Object sorted, @Nullable Comparator<?> order) {
        if (order != null && !order.equals(Comparator.naturalOrder())) {
            throw new KryoException("a " + sorted.getClass().getName() + " has a comparator, which cannot be sent");
        }
    }
}
