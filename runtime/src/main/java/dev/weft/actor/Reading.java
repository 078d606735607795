package dev.weft.actor;

import dev.weft.actor.Statistics.OfActors;
import dev.weft.actor.Statistics.OfScheduler;
import dev.weft.actor.internal.Branch;
import dev.weft.actor.internal.LetterCounts;
import dev.weft.fiber.internal.Engine;
import dev.weft.fiber.internal.Sighting;
import dev.weft.fiber.internal.Task;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a system's statistics. An actor that goes down zeroes its count of messages, and then adds it to its
 * tallies. This reads the tallies first and the actors after, so it may miss such a count, but never takes it twice.
 */
final class Reading extends Census {
    record Result(
            OfActors total,
            List<OfActors> named,
            List<OfScheduler> schedulers,
            List<OfIo> io,
            List<OfPeer> peers,
            List<OfCluster> clusters)
            implements Statistics {}

    /** What has been found of the actors of one name, or the tasks of one engine. */
    private static final class Sum {
        long alive;
        long queued;
        int longestQueue;
        long messages;
        long ready;
        long pinned;
    }

    private final Map<Tally, Sum> byName = new HashMap<>();
    private final Map<Engine, Sum> byEngine = new LinkedHashMap<>();

    private Reading(LocalSystem system) {
        super(system);
    }

    static Statistics of(LocalSystem system) {
        return new Reading(system).take();
    }

    private Statistics take() {
        system.ledger.all().forEach(tally -> sumOf(tally).messages = tally.messages.sum());
        system.engines.forEach(engine ->
                sumOf(engine).messages = system.ledger.of(engine).messages.sum());
        walk(false);
        List<OfActors> names = byName.entrySet().stream()
                .map(each -> figures(each.getKey(), each.getValue()))
                .sorted(Comparator.comparing(OfActors::name))
                .toList();
        return new Result(
                total(names),
                names.subList(1, names.size()), // the first is the rest, whose name is empty
                byEngine.entrySet().stream()
                        .map(each -> figures(each.getKey(), each.getValue()))
                        .toList(),
                system.dispatchers().statistics(),
                system.ledger.nodes.stream()
                        .flatMap(node -> node.get().stream())
                        .toList(),
                system.ledger.clusters.stream().map(Supplier::get).toList());
    }

    private Sum sumOf(Tally tally) {
        return byName.computeIfAbsent(tally, absent -> new Sum());
    }

    private Sum sumOf(Engine engine) {
        return byEngine.computeIfAbsent(engine, absent -> new Sum());
    }

    @Override
    void onTask(Engine engine, Task task) {
        Sum sum = sumOf(engine);
        Sighting.Kind kind = Sighting.kindOf(task);
        sum.alive++;
        sum.ready += kind == Sighting.Kind.READY ? 1 : 0;
        sum.pinned += kind == Sighting.Kind.PINNED ? 1 : 0;
    }

    @Override
    void onRef(LocalRef<?> ref, @Nullable Branch branch) {
        long messages = ref.current().received(); // first, since it may register meanwhile
        Sum sum = sumOf(ref.tally());
        long unnamed = ref.unnamedAmong(messages);
        if (ref.slot != null) {
            ref.slot.settleCounts();
        }
        int depth = ref.mailbox.depth();
        sum.alive += ref.isDown() ? 0 : 1;
        sum.queued += depth;
        sum.longestQueue = Math.max(sum.longestQueue, depth);
        sum.messages += messages - unnamed;
        if (unnamed > 0) {
            sumOf(system.ledger.rest).messages += unnamed;
        }
        sumOf(ref.latestEngine()).messages += messages;
    }

    private static OfActors figures(Tally tally, Sum sum) {
        return new OfActors(
                tally.name,
                sum.alive,
                sum.queued,
                sum.longestQueue,
                tally.atLeastAsShown(sum.messages),
                tally.crashes.sum(),
                tally.restarts.sum(),
                tally.pins.sum(),
                tally.stalls.sum(),
                tally.deadLetters.read());
    }

    private OfScheduler figures(Engine engine, Sum sum) {
        return new OfScheduler(
                engine.name(),
                sum.alive,
                sum.ready,
                sum.pinned,
                engine.stalls.present(),
                system.ledger.of(engine).atLeastAsShown(sum.messages),
                engine.pinCount(),
                engine.stalls.total());
    }

    private OfActors total(List<OfActors> parts) {
        LetterCounts letters = new LetterCounts();
        parts.forEach(part -> part.deadLetters().forEach(letters::add));
        return new OfActors(
                system.name(),
                sum(parts, OfActors::alive),
                sum(parts, OfActors::queued),
                parts.stream().mapToInt(OfActors::longestQueue).max().orElse(0),
                sum(parts, OfActors::messages),
                sum(parts, OfActors::crashes),
                sum(parts, OfActors::restarts),
                sum(parts, OfActors::pins),
                sum(parts, OfActors::stalls),
                letters.read());
    }

    private static long sum(List<OfActors> parts, ToLongFunction<OfActors> figure) {
        return parts.stream().mapToLong(figure).sum();
    }
}
