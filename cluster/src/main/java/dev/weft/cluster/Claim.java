package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.cluster.Keeper.Stored;
import dev.weft.fiber.Fiber;
import dev.weft.remote.NodeAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Watcher;

/**
 * A node's place in the line for a shard: an ephemeral node, whose creation's number is the fencing token. It gives the right to
 * a key once each earlier claim is gone, or its shard has vacated that key.
 *
 * <p>Keys pass one by one because an entity that is finishing its backlog may ask another of the same shard, or of one that is
 * moving too. If the whole shard had to end first, that ask would wait for its own asker.
 */
final class Claim {
    private static final long RETRY_MILLIS = 50;

    /** An earlier claim. Its shard is exposed under its path. */
    private record Elder(String path, NodeAddress address, CompletableFuture<Boolean> gone) {}

    final long token;

    private final Station station;
    private final Term term;
    private final List<Elder> elders;
    private volatile boolean over;

    private Claim(Station station, Term term, long token, List<Elder> elders) {
        this.station = station;
        this.term = term;
        this.token = token;
        this.elders = elders;
    }

    static Claim take(Station station, Term term, String folder, String name)
            throws ClusterException, InterruptedException {
        Keeper keeper = term.keeper;
        if (keeper.children(folder, null) == null) {
            keeper.create(folder, "", CreateMode.PERSISTENT);
        }
        keeper.create(folder + "/" + name, station.node.address().toString(), CreateMode.EPHEMERAL);
        Stored own = keeper.read(folder + "/" + name);
        List<String> line = keeper.children(folder, null);
        if (own == null || line == null) {
            throw new ClusterException(ClusterException.Reason.UNREACHABLE, "without its claim in " + folder, null);
        }
        List<Elder> elders = new ArrayList<>();
        for (String other : line) {
            CompletableFuture<Boolean> gone = new CompletableFuture<>();
            Stored found = other.equals(name) ? null : keeper.read(folder + "/" + other, onDeletion(gone));
            if (found != null && found.stat().getCzxid() < own.stat().getCzxid()) {
                elders.add(new Elder(folder + "/" + other, NodeAddress.parse(found.text()), gone));
            }
        }
        return new Claim(station, term, own.stat().getCzxid(), elders);
    }

    private static Watcher onDeletion(CompletableFuture<Boolean> gone) {
        return event -> {
            if (event.getType() == Watcher.Event.EventType.NodeDeleted) {
                gone.complete(true);
            }
        };
    }

    boolean isHeld() {
        return term.isLive() && !over;
    }

    /** Its shard has ended. */
    void end() {
        over = true;
        elders.forEach(elder -> elder.gone.complete(true));
    }

    /** Waits until no earlier owner has an actor for the key. False if this claim is over by then. */
    boolean awaitRightTo(String key) throws InterruptedException, ExecutionException {
        for (Elder elder : elders) {
            while (!elder.gone.isDone() && !tryVacate(elder, key)) {
                Fiber.sleep(RETRY_MILLIS);
            }
        }
        return isHeld();
    }

    private boolean tryVacate(Elder elder, String key) throws InterruptedException, ExecutionException {
        ActorRef<Object> shard = station.find(elder.address, elder.path, Object.class, Station.LOOKUP_TIMEOUT);
        if (shard == null) {
            return false;
        }
        CompletableFuture<Boolean> vacated = shard.<Boolean>askAsync(
                        reply -> new Wire.Vacate(key, reply), station.access.lease())
                .exceptionally(unanswered -> false);
        return Fiber.await(vacated.applyToEither(elder.gone, either -> either));
    }
}
