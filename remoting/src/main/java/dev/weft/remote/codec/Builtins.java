package dev.weft.remote.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.serializers.DefaultSerializers.UUIDSerializer;
import dev.weft.actor.ActorRef;
import dev.weft.actor.ReplyTo;
import dev.weft.remote.RemoteException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The types that every node knows. Their order gives their ids, and is part of the protocol. */
final class Builtins {
    private static final List<Registration> ALL = new ArrayList<>();
    private static final Map<Class<?>, Registration> BY_CLASS = new HashMap<>();

    /** A class that is not listed travels as the first of these that it is. */
    private static final Map<Class<?>, Class<?>> FAMILIES = new LinkedHashMap<>();

    static {
        Kryo kryo = new Kryo();
        for (Class<?> type : List.of(
                String.class,
                Boolean.class,
                Byte.class,
                Short.class,
                Character.class,
                Integer.class,
                Long.class,
                Float.class,
                Double.class)) {
            add(type, kryo.getSerializer(type));
        }
        add(boolean[].class, Containers.BOOLEANS);
        for (Class<?> type : List.of(
                byte[].class,
                short[].class,
                char[].class,
                int[].class,
                long[].class,
                float[].class,
                double[].class,
                BigInteger.class,
                BigDecimal.class,
                OptionalInt.class,
                OptionalLong.class,
                OptionalDouble.class,
                Date.class,
                BitSet.class,
                Duration.class,
                Instant.class,
                LocalDate.class,
                LocalTime.class,
                LocalDateTime.class,
                ZoneOffset.class,
                ZoneId.class,
                OffsetTime.class,
                OffsetDateTime.class,
                Year.class,
                YearMonth.class,
                MonthDay.class,
                Period.class)) {
            add(type, kryo.getDefaultSerializer(type));
        }
        // Kryo's own drops the offset, and so confuses the hour that comes twice when the clocks go back.
        add(ZonedDateTime.class, asText(ZonedDateTime::toString, ZonedDateTime::parse));
        add(UUID.class, new UUIDSerializer());
        add(URI.class, asText(URI::toString, URI::create));
        add(Locale.class, asText(Locale::toLanguageTag, Locale::forLanguageTag));
        add(Currency.class, asText(Currency::getCurrencyCode, Currency::getInstance));
        add(Optional.class, Containers.OPTIONAL);
        add(Map.Entry.class, Containers.ENTRY);
        add(Object[].class, Containers.array(Object[].class));
        add(String[].class, Containers.array(String[].class));
        add(List.class, Containers.FIXED_LIST);
        add(Set.class, Containers.FIXED_SET);
        add(Map.class, Containers.FIXED_MAP);
        add(ArrayList.class, Containers.collection(ArrayList::new));
        add(LinkedList.class, Containers.LINKED_LIST);
        add(ArrayDeque.class, Containers.collection(ArrayDeque::new));
        add(LinkedHashSet.class, Containers.collection(LinkedHashSet::new));
        add(TreeSet.class, Containers.collection(TreeSet::new));
        add(EnumSet.class, Enums.SET);
        add(LinkedHashMap.class, Containers.map(LinkedHashMap::new));
        add(TreeMap.class, Containers.map(TreeMap::new));
        add(ConcurrentHashMap.class, Containers.map(ConcurrentHashMap::new));
        add(EnumMap.class, Enums.MAP);
        add(
                ActorRef.class,
                new Codec<ActorRef<?>>(
                        (to, ref) -> to.context().writeRef(to.out, ref, to.accepts),
                        from -> from.context.readRef(from.in)));
        add(
                ReplyTo.class,
                new Codec<ReplyTo<?>>(
                        (to, slot) -> to.context().writeReplyTo(to.out, slot),
                        from -> from.context.readReplyTo(from.in)));
        add(
                RemoteException.class,
                new Codec<Throwable>(
                        (to, thrown) -> Throwables.write(to.out, thrown, true), from -> Throwables.read(from.in)));

        for (Class<?> type : List.of(
                ActorRef.class, ReplyTo.class, ZoneId.class, EnumSet.class, LinkedList.class, Map.Entry.class)) {
            FAMILIES.put(type, type);
        }
        FAMILIES.put(Throwable.class, RemoteException.class);
        FAMILIES.put(HashSet.class, LinkedHashSet.class);
        FAMILIES.put(SortedSet.class, TreeSet.class);
        FAMILIES.put(Set.class, Set.class);
        FAMILIES.put(Queue.class, ArrayDeque.class);
        FAMILIES.put(Collection.class, List.class);
        FAMILIES.put(HashMap.class, LinkedHashMap.class);
        FAMILIES.put(SortedMap.class, TreeMap.class);
        FAMILIES.put(ConcurrentMap.class, ConcurrentHashMap.class);
        FAMILIES.put(Map.class, Map.class);
    }

    private Builtins() {}

    private static void add(Class<?> type, Serializer<?> serializer) {
        Registration registration = new Registration(type, serializer, ALL.size() + 1);
        ALL.add(registration);
        BY_CLASS.put(type, registration);
    }

    private static <T> Codec<T> asText(Function<T, String> print, Function<String, T> parse) {
        return new Codec<>(
                (to, value) -> to.out.writeString(print.apply(value)), from -> parse.apply(Codec.readText(from.in)));
    }

    static Registration withId(int id) {
        if (id < 1 || id > ALL.size()) {
            throw new KryoException("the protocol has no type " + id);
        }
        return ALL.get(id - 1);
    }

    /** For the classes that are listed. */
    static @Nullable Registration exactly(Class<?> type) {
        return BY_CLASS.get(Expected.boxed(type));
    }

    static @Nullable Registration forFamilyOf(Class<?> type) {
        return FAMILIES.entrySet().stream()
                .filter(family -> family.getKey().isAssignableFrom(type))
                .findFirst()
                .map(family -> BY_CLASS.get(family.getValue()))
                .orElse(null);
    }
}
