package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ExitReason;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.cluster.Keeper.Stored;
import dev.weft.remote.NodeAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Watcher;
import org.jspecify.annotations.Nullable;

/** Follows which other nodes have subscribers to a group, and finds their distributors. */
final class Roster<M> extends BasicActor<Object, Void> implements Infrastructure {
    private static final Duration RETRY = Duration.ofMillis(250);

    private final Station station;
    private final Group<M> group;
    private final Watcher watcher = event -> Station.poke(self());

    /** By the instance of their node. */
    private final Map<String, ActorRef<M>> found = new HashMap<>();

    Roster(Station station, Group<M> group) {
        super(Station.pokesOnly());
        this.station = station;
        this.group = group;
    }

    @Override
    protected Void doRun() throws InterruptedException {
        station.follow(self());
        while (true) {
            boolean complete = true;
            try {
                complete = survey(station.term().checked().keeper);
            } catch (ClusterException outOfTouch) {
                // It keeps the nodes that it has, until the next term pokes it.
            }
            group.surveyed.complete(true);
            Object unused = complete ? receive() : receive(RETRY);
        }
    }

    @Override
    protected void onStop(ExitReason reason) {
        group.surveyed.complete(true);
    }

    /** False if a node was not found. */
    private boolean survey(Keeper keeper) throws ClusterException, InterruptedException {
        List<String> present;
        while ((present = keeper.children(group.path, watcher)) == null) {
            keeper.create(group.path, "", CreateMode.CONTAINER);
        }
        found.keySet().retainAll(present);
        updateReach();
        boolean complete = true;
        for (String instance : present) {
            if (!instance.equals(station.instance) && !found.containsKey(instance)) {
                complete &= tryFind(instance, keeper.read(group.path + "/" + instance));
            }
        }
        return complete;
    }

    /** A dead node's entry leads to its successor at the same address, which has an entry of its own. */
    private void updateReach() {
        group.reach = found.values().stream().distinct().toList();
    }

    private boolean tryFind(String instance, @Nullable Stored entry) throws InterruptedException {
        try {
            NodeAddress address = entry == null ? null : Registrar.addressIn(entry.text());
            ActorRef<M> distributor = address == null || address.equals(station.node.address())
                    ? null // a dead node's entry may have outlived it at this very address
                    : station.find(address, group.path, group.type, patience());
            if (distributor != null) {
                found.put(instance, distributor);
                updateReach();
            }
            return distributor != null;
        } catch (IllegalArgumentException otherType) {
            station.warn(group, () -> "A node is left out of a group: " + otherType.getMessage());
            return true;
        }
    }

    /** The caller who waits for the first survey may publish at once, so that must not pass over a slow node. */
    private Duration patience() {
        return group.surveyed.isDone() ? Station.LOOKUP_TIMEOUT : station.access.lease();
    }
}
