package dev.weft.actor;

import dev.weft.fiber.internal.Engine;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The totals of a system, by name and by engine. A name stays for good, so that its totals never fall. Safe to share. */
final class Ledger {
    private static final int MOST_NAMES = 1_000;

    /** Higher, so that actors which each have a name of their own cannot crowd out the trees. */
    private static final int MOST_WITH_PATHS = 2_000;

    /** For the actors that have no name, or came too late to have it listed. */
    final Tally rest = new Tally("");

    final List<Supplier<List<Statistics.OfPeer>>> nodes = new CopyOnWriteArrayList<>();
    final List<Supplier<Statistics.OfCluster>> clusters = new CopyOnWriteArrayList<>();

    private final Map<String, Tally> byName = new ConcurrentHashMap<>();
    private final Map<Engine, Tally> byEngine = new ConcurrentHashMap<>();

    Tally ofName(@Nullable String name) {
        return name == null ? rest : find(name, MOST_NAMES);
    }

    Tally ofPath(String path) {
        return find(path, MOST_WITH_PATHS);
    }

    private Tally find(String name, int most) {
        Tally known = byName.get(name);
        if (known != null) {
            return known;
        }
        return name.isEmpty() || byName.size() >= most ? rest : byName.computeIfAbsent(name, Tally::new);
    }

    /** Only its messages are counted. */
    Tally of(Engine engine) {
        Tally known = byEngine.get(engine);
        return known != null ? known : byEngine.computeIfAbsent(engine, absent -> new Tally(engine.name()));
    }

    void keepOnly(Collection<Engine> engines) {
        byEngine.keySet().retainAll(engines);
    }

    List<Tally> all() {
        return Stream.concat(Stream.of(rest), byName.values().stream()).toList();
    }
}
