package dev.weft.actor;

import dev.weft.actor.ActorSnapshot.State;
import dev.weft.actor.internal.Branch;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Sighting;
import dev.weft.fiber.internal.Stacks;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.WaitCycles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The taking of one dump. It stops nobody, so each actor is seen at a moment of its own. */
final class Survey extends Census {
    private static final Sighting NOT_RUNNING = new Sighting(Sighting.Kind.ENDED, null, List.of(), null);

    private final List<ActorSnapshot> supervised = new ArrayList<>();
    private final List<ActorSnapshot> others = new ArrayList<>();

    /** Those that wait for another actor. */
    private final Map<Task, ActorSnapshot> waiters = new LinkedHashMap<>();

    /** Like actors share one stack. */
    private final Map<List<StackTraceElement>, List<StackTraceElement>> stacks = new HashMap<>();

    private Survey(LocalSystem system) {
        super(system);
    }

    static Dump of(LocalSystem system) {
        return new Survey(system).take();
    }

    private Dump take() {
        walk(true);
        List<List<ActorSnapshot>> deadlocks = WaitCycles.among(waiters.keySet()).stream()
                .filter(waiters.keySet()::containsAll)
                .map(cycle -> cycle.stream()
                        .map(member -> Objects.requireNonNull(waiters.get(member)))
                        .toList())
                .toList();
        Collections.reverse(others); // the oldest first, among those of one spawner
        supervised.addAll(others);
        return new Dump(Collections.unmodifiableList(supervised), deadlocks, system.statistics());
    }

    @Override
    void onRef(LocalRef<?> ref, @Nullable Branch branch) {
        Incarnation<?> actor = ref.current();
        Sighting seen = actor.isPending() || actor.isEnding() ? NOT_RUNNING : Sighting.of(actor);
        if (branch == null && seen.kind() == Sighting.Kind.ENDED) {
            return;
        }
        Branch above = branch == null ? null : branch.above();
        String kind = branch == null ? null : branch.kind();
        Blocker blocker = seen.blocker();
        ActorRef<?> awaited = blocker != null && blocker.awaited() instanceof Incarnation<?> other ? other.ref : null;
        ActorSnapshot snapshot = new Snapshot(
                ref,
                ref.path(),
                actor.registeredNames(),
                above == null ? null : above.address(),
                kind != null ? kind : ref.typeName(),
                stateOf(seen, ref),
                ref.mailbox.depth(),
                ref.mailbox.configIfKnown(),
                actor.received(),
                branch == null ? 0 : branch.restarts(),
                branch == null ? null : branch.lastFailure(),
                seen.kind() == Sighting.Kind.ENDED ? null : actor.messageInHand(),
                blocker == null ? null : blocker.describe(),
                awaited,
                seen.pin() == null
                        ? null
                        : seen.pin().place() + ": " + seen.pin().remedy(),
                stacks.computeIfAbsent(seen.stack(), Stacks::trimmed));
        (branch == null ? others : supervised).add(snapshot);
        if (awaited != null) {
            waiters.put(actor, snapshot);
        }
    }

    private static State stateOf(Sighting seen, LocalRef<?> ref) {
        return switch (seen.kind()) {
            case RUNNING -> State.RUNNING;
            case READY -> State.READY;
            case WAITING -> State.WAITING;
            case PINNED -> State.PINNED;
            case STUCK -> State.STUCK;
            case ENDED -> ref.isDown() ? State.DOWN : State.RESTARTING;
        };
    }
}
