package dev.weft.metrics;

import io.micrometer.core.instrument.Tags;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The meters of one kind of thing: a row of figures for each value of a tag.
 *
 * <p>A name has a row of its own for good, or is in {@link #OTHER} for good. A counter adds up what its names have gained
 * from one update to the next, so it does not fall when a peer or a scheduler is forgotten, or comes back at zero. All is
 * written under this object's lock; a row's values are replaced whole, and read without it.
 */
final class Table<T> {
    static final String OTHER = "other";

    static final class Row {
        final Tags tags;
        volatile long[] values;

        private Row(Tags tags, int width) {
            this.tags = tags;
            values = new long[width];
        }
    }

    private final List<Figure<T>> figures;
    private final Function<String, Tags> tagsOf;
    private final BiConsumer<List<Figure<T>>, Row> onNewRow;
    private final Map<String, Row> rows = new ConcurrentHashMap<>();

    /** The rows that {@code onNewRow} has yet to hear of. Only an update tells it, since a sample may add a row. */
    private final Queue<Row> fresh = new ArrayDeque<>();

    private Map<String, long[]> last = Map.of();
    private volatile int room;

    Table(
            List<Figure<T>> figures,
            Function<String, Tags> tagsOf,
            int limit,
            BiConsumer<List<Figure<T>>, Row> onNewRow) {
        this.figures = figures;
        this.tagsOf = tagsOf;
        this.onNewRow = onNewRow;
        room = limit;
    }

    /** Takes the lock only to add a row. */
    Row rowOf(String name) {
        boolean full = room == 0; // read first: the last row is in the map before this says so
        Row row = rows.get(name);
        if (row == null && full) {
            row = rows.get(OTHER);
        }
        return row != null ? row : admit(name);
    }

    private synchronized Row admit(String name) {
        String value = room > 0 || rows.containsKey(name) ? name : OTHER;
        Row row = rows.get(value);
        if (row == null) {
            row = new Row(tagsOf.apply(value), figures.size());
            rows.put(value, row);
            room = value.equals(OTHER) ? room : room - 1;
            fresh.add(row);
        }
        return row;
    }

    /** The parts' figures by name, in their order. Parts that share a name are summed. */
    Map<String, long[]> read(List<T> parts, Function<T, String> nameOf) {
        Map<String, long[]> byName = new LinkedHashMap<>();
        parts.forEach(part -> byName.merge(nameOf.apply(part), read(part), Table::plus));
        return byName;
    }

    private long[] read(T part) {
        return figures.stream()
                .mapToLong(figure -> figure.value().applyAsLong(part))
                .toArray();
    }

    /** Adds to {@link #OTHER} what the whole has beyond its parts. */
    Map<String, long[]> withRest(Map<String, long[]> parts, T whole) {
        long[] rest = read(whole);
        for (long[] part : parts.values()) {
            for (int i = 0; i < rest.length; i++) {
                rest[i] -= part[i];
            }
        }
        Map<String, long[]> all = new LinkedHashMap<>(parts);
        all.merge(OTHER, rest, Table::plus);
        return all;
    }

    /** New names get the rows that are left in their order. */
    synchronized void update(Map<String, long[]> present) {
        Map<Row, long[]> next = new HashMap<>();
        rows.values().forEach(row -> next.put(row, totalsOf(row)));
        present.forEach((name, now) -> {
            long[] values = next.computeIfAbsent(rowOf(name), this::totalsOf);
            long[] before = last.get(name);
            for (int i = 0; i < values.length; i++) {
                values[i] += figures.get(i).isTotal() && before != null ? Math.max(0, now[i] - before[i]) : now[i];
            }
        });
        last = present;
        next.forEach((row, values) -> row.values = values);
        for (Row row; (row = fresh.poll()) != null; ) {
            onNewRow.accept(figures, row);
        }
    }

    /** With its gauges at zero. */
    private long[] totalsOf(Row row) {
        return IntStream.range(0, figures.size())
                .mapToLong(i -> figures.get(i).isTotal() ? row.values[i] : 0)
                .toArray();
    }

    private static long[] plus(long[] some, long[] more) {
        return IntStream.range(0, some.length).mapToLong(i -> some[i] + more[i]).toArray();
    }
}
