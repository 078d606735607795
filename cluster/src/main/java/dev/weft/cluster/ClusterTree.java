package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.LocalActor;
import dev.weft.cluster.Station.Poke;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.DynamicSupervisor;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A node's share of a cluster, as a supervision tree. It stops in reverse: the landlord hands the shards over, the couriers
 * deliver what they hold, and only then does the steward end the session. So closing the system is a graceful leave. A crash in
 * any of these is a fault of Weft's, which no restart could be trusted to mend, so the root gives up at once.
 */
final class ClusterTree {
    private static final Duration FOR_EVER = Duration.ofDays(365);

    private static final DynamicSpec<Group.Part, Object> GROUPS = DynamicSpec.of("groups", Group.Part::spec);

    final Supervisor root;
    final ActorRef<Object> registrar;
    final DynamicSupervisor<Group.Part, Object> groups;

    /** By the name of their kind. */
    final Map<String, Entities<?>> entities = new LinkedHashMap<>();

    private ClusterTree(Supervisor root, ActorRef<Object> registrar) {
        this.root = root;
        this.registrar = registrar;
        groups = root.supervisor(GROUPS);
    }

    static ClusterTree start(Station station) {
        ChildSpec<Object> registrar = ChildSpec.of("names", () -> new Registrar(station));
        SupervisorSpec couriers = strict("couriers");
        SupervisorSpec shards = strict("shards");
        for (Kind<?> kind : station.kinds) {
            couriers = couriers.child(couriersOf(station, kind));
            shards = shards.child(shardsOf(kind));
        }
        Supervisor root = strict(Tokens.label(station.name))
                .child(ChildSpec.of("steward", () -> new Steward(station)).shutdown(FOR_EVER))
                .child(registrar)
                .child(GROUPS)
                .child(couriers)
                .child(shards)
                .child(landlord(station, shards))
                .start(station.system);
        ClusterTree tree = new ClusterTree(root, root.ref(registrar));
        boolean complete = false;
        try {
            for (Kind<?> kind : station.kinds) {
                tree.entities.put(kind.name(), startCouriers(station, kind, root.supervisor(couriers)));
            }
            complete = true;
            return tree;
        } finally {
            if (!complete) {
                tree.stop();
            }
        }
    }

    /** Waits, even if interrupted. */
    void stop() {
        root.ref().stop();
        Uninterrupted.run(() -> LocalActor.join(root.ref()));
    }

    private static SupervisorSpec strict(String name) {
        return SupervisorSpec.oneForOne(name).maxRestarts(0, FOR_EVER);
    }

    private static DynamicSpec<Integer, Object> couriersOf(Station station, Kind<?> kind) {
        return DynamicSpec.of(
                Tokens.label(kind.name()),
                shard -> ChildSpec.of(shard.toString(), () -> new Courier(station, kind, shard)));
    }

    private static DynamicSpec<Tenure, Object> shardsOf(Kind<?> kind) {
        return DynamicSpec.of(Tokens.label(kind.name()), Tenure::spec);
    }

    /** The entities' own times bound its stop. */
    private static ChildSpec<Poke> landlord(Station station, SupervisorSpec shards) {
        return ChildSpec.<Poke>wired(
                        "landlord",
                        tree -> new Landlord(
                                station,
                                station.kinds.stream()
                                        .map(kind -> new Landlord.Estate(
                                                kind,
                                                tree.supervisor(shards).supervisor(shardsOf(kind)),
                                                new HashMap<>()))
                                        .toList()))
                .shutdown(FOR_EVER);
    }

    private static <M> Entities<M> startCouriers(Station station, Kind<M> kind, Supervisor couriers) {
        DynamicSupervisor<Integer, Object> supervisor = couriers.supervisor(couriersOf(station, kind));
        List<ActorRef<Object>> refs = new ArrayList<>();
        for (int shard = 0; shard < kind.shards(); shard++) {
            refs.add(supervisor.getOrStart(shard));
        }
        return new Entities<>(station, kind, refs);
    }
}
