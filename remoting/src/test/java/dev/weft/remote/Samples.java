package dev.weft.remote;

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
import java.util.Arrays;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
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
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A value of every kind that travels. The recorded frames hold these, so their names and their order must stay. */
public final class Samples {
    public enum Suit {
        CLUBS,
        HEARTS {
            @Override
            public String toString() {
                return "♥";
            }
        }
    }

    public record Card(Suit suit, int rank) {}

    private Samples() {}

    @SuppressWarnings({"JavaUtilDate", "JdkObsolete"})
    public static List<Object> all() {
        Card ace = new Card(Suit.HEARTS, 1);
        return List.of(
                "",
                "plain",
                "grüß 😀\n\0",
                true,
                (byte) -1,
                (short) -2,
                'é',
                -3,
                Long.MIN_VALUE,
                -0.0f,
                Double.NaN,
                new boolean[] {true},
                new byte[] {1, -1},
                new short[] {2},
                new char[] {'x'},
                new int[] {3, -3},
                new long[] {4},
                new float[] {5},
                new double[] {6},
                BigInteger.TEN.pow(30).negate(),
                new BigDecimal("-1.500"),
                OptionalInt.of(1),
                OptionalLong.empty(),
                OptionalDouble.of(2),
                new Date(86_400),
                BitSet.valueOf(new long[] {5}),
                Duration.ofMillis(-1500),
                Instant.ofEpochSecond(7, 8),
                LocalDate.of(2024, 2, 29),
                LocalTime.of(1, 2, 3, 4),
                LocalDateTime.of(1969, 7, 20, 20, 17),
                ZoneOffset.ofHours(-5),
                ZoneId.of("Asia/Tokyo"),
                OffsetTime.parse("10:15+01:00"),
                OffsetDateTime.parse("2007-12-03T10:15:30+01:00"),
                ZonedDateTime.parse("2023-10-29T02:30+01:00[Europe/Paris]"), // the second of two such times
                Year.of(1999),
                YearMonth.of(2000, 1),
                MonthDay.of(2, 29),
                Period.of(1, -2, 3),
                new UUID(1, -1),
                URI.create("urn:weft:a%20b"),
                Locale.CANADA_FRENCH,
                Currency.getInstance("EUR"),
                Optional.of(ace),
                Optional.empty(),
                Map.entry("k", ace),
                new Object[] {1, null, "x"},
                new String[] {"a", null},
                List.of(1, 2),
                Set.of("only"),
                Map.of("k", List.of()),
                new ArrayList<>(Arrays.asList(1, null)),
                new LinkedList<>(List.of(1)),
                new ArrayDeque<>(List.of(2, 1)),
                new LinkedHashSet<>(List.of(2, 1)),
                new TreeSet<>(List.of(2, 1)),
                EnumSet.of(Suit.HEARTS),
                EnumSet.noneOf(Suit.class),
                new LinkedHashMap<>(Map.of(1, 2)),
                new TreeMap<>(Map.of(2, 0, 1, 0)),
                new ConcurrentHashMap<>(Map.of(1, 2)),
                new EnumMap<>(Map.of(Suit.HEARTS, ace)),
                new EnumMap<>(Suit.class),
                Suit.HEARTS,
                ace,
                new Card[] {ace, null});
    }

    /** What can be compared with {@code equals}, or as an array. */
    public static Object comparable(Object value) {
        return value instanceof ArrayDeque<?> queue ? List.of(ArrayDeque.class, List.copyOf(queue)) : value;
    }
}
