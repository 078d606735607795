package dev.weft.actor;

import dev.weft.actor.internal.report.Outline;
import dev.weft.actor.internal.report.Page;
import dev.weft.actor.internal.report.Picture;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What the actors of a system were doing. The system ran on meanwhile, so each was seen at a moment of its own. Immutable.
 * It keeps its actors reachable.
 */
public final class Dump {
    private final List<ActorSnapshot> actors;
    private final List<List<ActorSnapshot>> deadlocks;
    private final Statistics statistics;

    Dump(List<ActorSnapshot> actors, List<List<ActorSnapshot>> deadlocks, Statistics statistics) {
        this.actors = actors;
        this.deadlocks = deadlocks;
        this.statistics = statistics;
    }

    /** The trees, with each supervisor before its children, and then the other actors. */
    public List<ActorSnapshot> actors() {
        return actors;
    }

    /**
     * The cycles of asks and blocked sends in this system. In each, every actor waits for the next and the last for the first,
     * all at one moment. Only the timeout of an ask ends that, or a third actor that was handed its reply slot.
     */
    public List<List<ActorSnapshot>> deadlocks() {
        return deadlocks;
    }

    /** Those of the whole system, whatever the filter. */
    public Statistics statistics() {
        return statistics;
    }

    /** A dump of the actors that match, and of the deadlocks that any of them is in. */
    public Dump filter(Predicate<? super ActorSnapshot> wanted) {
        List<ActorSnapshot> kept = actors.stream().filter(wanted).toList();
        Set<ActorSnapshot> lookup = Collections.newSetFromMap(new IdentityHashMap<>());
        lookup.addAll(deadlocks.isEmpty() ? List.of() : kept);
        return new Dump(
                kept,
                deadlocks.stream()
                        .filter(cycle -> cycle.stream().anyMatch(lookup::contains))
                        .toList(),
                statistics);
    }

    /** A Mermaid flowchart of the trees and of who waits for whom, with like actors grouped. */
    public String toMermaid() {
        return Picture.of(Outline.of(this));
    }

    /** A page for people to read, with like actors grouped. Its layout may change. */
    @Override
    public String toString() {
        return Page.of(this, Outline.of(this));
    }
}
