package dev.weft.actor.internal.report;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSnapshot;
import dev.weft.actor.ActorSnapshot.State;
import dev.weft.actor.Dump;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A dump folded to the size of a page. Siblings that are alike make a group, and the children of a whole group are
 * siblings in turn. An actor in trouble is not like one that is well, so it stands out of a million.
 */
public final class Outline {
    /** So few like actors are shown one by one. */
    private static final int FEW = 3;

    private static final int MOST_GROUPS = 50;

    /** Actors that are alike, the one with the fullest mailbox first. */
    public record Group(List<ActorSnapshot> members, boolean deadlocked, Level below) {
        ActorSnapshot first() {
            return members.get(0);
        }
    }

    /** Siblings, and how many more of them there was no room for. */
    public record Level(List<Group> groups, long omitted) {}

    private record Likeness(
            String type,
            State state,
            List<StackTraceElement> stack,
            int digitsOfDepth,
            int digitsOfRestarts,
            @Nullable Class<?> failure,
            boolean deadlocked) {}

    private final Map<ActorRef<?>, List<ActorSnapshot>> children = new HashMap<>();
    private final Set<ActorRef<?>> deadlocked = new HashSet<>();

    private Outline() {}

    public static Level of(Dump dump) {
        Outline outline = new Outline();
        dump.deadlocks().forEach(cycle -> cycle.forEach(member -> outline.deadlocked.add(member.ref())));
        Set<ActorRef<?>> supervisors = new HashSet<>();
        dump.actors().stream()
                .map(ActorSnapshot::supervisor)
                .filter(supervisor -> supervisor != null)
                .forEach(supervisors::add);
        List<ActorSnapshot> top = new ArrayList<>();
        for (ActorSnapshot actor : dump.actors()) {
            outline.children
                    .getOrDefault(actor.supervisor(), top)
                    .add(actor); // a filter may have left its supervisor out
            if (!supervisors.isEmpty() && supervisors.contains(actor.ref())) {
                outline.children.put(actor.ref(), new ArrayList<>());
            }
        }
        return outline.fold(top);
    }

    @SuppressWarnings("ReferenceEquality") // the very snapshot that began the group
    private Level fold(List<ActorSnapshot> siblings) {
        Map<Likeness, List<ActorSnapshot>> alike = new HashMap<>();
        IdentityHashMap<ActorSnapshot, List<ActorSnapshot>> groupOf = new IdentityHashMap<>();
        List<ActorSnapshot> firstFew = new ArrayList<>();
        for (ActorSnapshot actor : siblings) {
            List<ActorSnapshot> group = alike.computeIfAbsent(likenessOf(actor), first -> new ArrayList<>());
            group.add(actor);
            if (group.size() <= FEW) {
                firstFew.add(actor);
                groupOf.put(actor, group);
            }
        }
        List<List<ActorSnapshot>> groups = new ArrayList<>();
        for (ActorSnapshot actor : firstFew) {
            List<ActorSnapshot> group = groupOf.getOrDefault(actor, List.of());
            if (group.size() <= FEW) {
                groups.add(List.of(actor));
            } else if (group.get(0) == actor) {
                groups.add(group);
            }
        }
        List<Group> shown =
                mostTroubled(groups).stream().map(this::withChildren).toList();
        return new Level(
                shown,
                siblings.size()
                        - shown.stream()
                                .mapToLong(group -> group.members.size())
                                .sum());
    }

    /** In their old order. */
    private List<List<ActorSnapshot>> mostTroubled(List<List<ActorSnapshot>> groups) {
        Set<ActorRef<?>> kept = new HashSet<>();
        groups.stream()
                .map(group -> group.get(0))
                .sorted(Comparator.comparingInt(this::trouble).reversed())
                .limit(MOST_GROUPS)
                .forEach(first -> kept.add(first.ref()));
        return groups.stream()
                .filter(group -> kept.contains(group.get(0).ref()))
                .toList();
    }

    private int trouble(ActorSnapshot actor) {
        return (isDeadlocked(actor) ? 100 : 0)
                + (Words.isUnwell(actor) || children.containsKey(actor.ref()) ? 10 : 0)
                + digits(actor.mailboxDepth())
                + digits(actor.restarts());
    }

    private Group withChildren(List<ActorSnapshot> alike) {
        List<ActorSnapshot> members = new ArrayList<>(alike);
        members.sort(Comparator.comparingInt(ActorSnapshot::mailboxDepth).reversed());
        List<ActorSnapshot> below = new ArrayList<>();
        if (!children.isEmpty()) {
            alike.forEach(member -> below.addAll(children.getOrDefault(member.ref(), List.of())));
        }
        return new Group(members, isDeadlocked(members.get(0)), fold(below));
    }

    private Likeness likenessOf(ActorSnapshot actor) {
        Throwable failure = actor.lastFailure();
        return new Likeness(
                actor.type(),
                actor.state(),
                actor.stack(),
                digits(actor.mailboxDepth()),
                digits(actor.restarts()),
                failure == null ? null : failure.getClass(),
                isDeadlocked(actor));
    }

    private boolean isDeadlocked(ActorSnapshot actor) {
        return actor.awaited() != null && deadlocked.contains(actor.ref());
    }

    private static int digits(long number) {
        return number <= 0 ? 0 : 1 + digits(number / 10);
    }
}
