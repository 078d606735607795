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
import java.util.concurrent.atomic.LongAdder;

/**
 * A node's share of a cluster, as a supervision tree. It stops in reverse: the landlord hands the shards over, the couriers
 * deliver what they hold, and only then does the steward end the session. So closing the system is a graceful leave. A crash in
 * any of these is a fault of Weft's, which no restart could be trusted to mend, so the root gives up at once.
 */
final class ClusterTree {
    private static final Duration FOR_EVER = Duration.ofDays(365);

    final Supervisor root;
    final ActorRef<Object> registrar;
    final DynamicSupervisor<Group.Part, Object> groups;

    /** By the name of their kind. */
    final Map<String, Entities<?>> entities = new LinkedHashMap<>();

    private ClusterTree(Supervisor root, ActorRef<Object> registrar, DynamicSupervisor<Group.Part, Object> groups) {
        this.root = root;
        this.registrar = registrar;
        this.groups = groups;
    }

    /** The parts are added and never looked up, since the cluster or a kind may have the name of one. */
    static ClusterTree start(Station station) {
        Supervisor root = strict(Tokens.label(station.name))
                .child(ChildSpec.of("steward", () -> new Steward(station)).shutdown(FOR_EVER))
                .start(station.system);
        boolean complete = false;
        try {
            ActorRef<Object> registrar = root.add(ChildSpec.of("names", () -> new Registrar(station)));
            DynamicSupervisor<Group.Part, Object> groups = root.add(DynamicSpec.of("groups", Group.Part::spec));
            Supervisor couriers = root.add(strict("couriers"));
            root.add(landlord(station, root.add(strict("shards"))));
            ClusterTree tree = new ClusterTree(root, registrar, groups);
            for (Kind<?> kind : station.kinds) {
                tree.entities.put(kind.name(), startCouriers(station, kind, couriers));
            }
            complete = true;
            return tree;
        } finally {
            if (!complete) {
                stop(root);
            }
        }
    }

    /** Waits, even if interrupted. */
    void stop() {
        stop(root);
    }

    private static void stop(Supervisor root) {
        root.ref().stop();
        Uninterrupted.run(() -> LocalActor.join(root.ref()));
    }

    private static SupervisorSpec strict(String name) {
        return SupervisorSpec.oneForOne(name).maxRestarts(0, FOR_EVER);
    }

    /** The time for a hand-over bounds its stop. */
    private static ChildSpec<Poke> landlord(Station station, Supervisor shards) {
        List<Landlord.Estate> estates = new ArrayList<>();
        for (Kind<?> kind : station.kinds) {
            DynamicSpec<Tenure, Object> tenures = DynamicSpec.of(Tokens.label(kind.name()), Tenure::spec);
            estates.add(new Landlord.Estate(kind, shards.add(tenures), new HashMap<>()));
        }
        return ChildSpec.of("landlord", () -> new Landlord(station, estates)).shutdown(FOR_EVER);
    }

    private static <M> Entities<M> startCouriers(Station station, Kind<M> kind, Supervisor couriers) {
        LongAdder inHand = new LongAdder();
        DynamicSupervisor<Integer, Object> supervisor = couriers.add(DynamicSpec.of(
                Tokens.label(kind.name()),
                shard -> ChildSpec.of(shard.toString(), () -> new Courier(station, kind, shard, inHand))));
        List<ActorRef<Object>> refs = new ArrayList<>();
        for (int shard = 0; shard < kind.shards(); shard++) {
            refs.add(supervisor.getOrStart(shard));
        }
        return new Entities<>(station, kind, refs, inHand);
    }
}
