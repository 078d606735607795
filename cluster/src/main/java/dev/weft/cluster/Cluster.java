package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.AskException;
import dev.weft.actor.Statistics;
import dev.weft.cluster.Keeper.Stored;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.remote.Node;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * An actor system's membership in a cluster. ZooKeeper decides who is a member and who owns what; messages go directly
 * between the nodes. A node that loses touch with ZooKeeper stops its singletons and shards, and joins again by itself.
 * Safe to share between threads.
 *
 * <p>Only the methods that say so wait, and the lease bounds each wait for ZooKeeper. One that declares no {@link
 * InterruptedException} throws {@link java.util.concurrent.CancellationException} instead, and keeps the flag. A name
 * of more than 1,000 characters is refused with an {@link IllegalArgumentException}.
 */
public final class Cluster implements AutoCloseable {
    private final Station station;
    private final ClusterTree tree;
    private final Map<String, Group<?>> groups = new ConcurrentHashMap<>();
    private final Supplier<Statistics.OfCluster> figures = this::figures;

    Cluster(Station station, ClusterTree tree) {
        this.station = station;
        this.tree = tree;
        station.host.addCluster(figures);
    }

    /**
     * The settings for joining.
     *
     * @param connectString ZooKeeper's: {@code host:port,host:port}, and perhaps a path below which all is kept
     * @throws IllegalArgumentException if that is malformed
     */
    public static ClusterBuilder builder(ActorSystem system, String name, String connectString) {
        return new ClusterBuilder(system, name, connectString);
    }

    /** This system's place on the network, which the cluster has started and closes. */
    public Node node() {
        return station.node;
    }

    /** This node as a member. Its id changes when it joins again. */
    public Member self() {
        return station.term().seat.member();
    }

    /** The members as this node last knew them, the oldest first. */
    public List<Member> members() {
        return station.membership.view().members();
    }

    /** Whether this node holds its lease now. */
    public boolean isInTouch() {
        return station.term().isLive();
    }

    /**
     * Adds a listener, which first hears that each present member has joined. The node follows its cluster only between the
     * calls, so it must not wait: {@code actor::post} will do. The first thing that it throws is logged.
     */
    public void onMemberEvent(Consumer<MemberEvent> listener) {
        station.membership.add(Objects.requireNonNull(listener, "listener"));
    }

    /**
     * The way to a kind of entity.
     *
     * @throws IllegalArgumentException if this node did not join with it
     */
    public <M> Entities<M> entities(EntitySpec<M> spec) {
        return find(spec.kind);
    }

    /**
     * The ref of a singleton, wherever it runs now or later. It is as {@linkplain Entities#ref an entity's}.
     *
     * @throws IllegalArgumentException if this node did not join with it
     */
    public <M> ActorRef<M> singleton(SingletonSpec<M> spec) {
        return find(spec.kind).ref(spec.kind.name());
    }

    @SuppressWarnings("unchecked") // checked by the class of the messages
    private <M> Entities<M> find(Kind<M> wanted) {
        Entities<?> found = tree.entities.get(wanted.name());
        if (found == null
                || found.kind.singleton() != wanted.singleton()
                || found.kind.messages() != wanted.messages()) {
            throw new IllegalArgumentException("this node did not join " + station + " with " + wanted);
        }
        return (Entities<M>) found;
    }

    /**
     * Gives a local actor a name that every node can look up, until it is down or this node is no member. Waits for ZooKeeper.
     *
     * @param type what others may send it, which each node must have registered
     * @return false if another actor has the name
     * @throws IllegalArgumentException if the actor is not in this JVM, or is down
     * @throws ClusterException if this node is out of touch with ZooKeeper
     */
    public <M> boolean register(String name, ActorRef<? super M> ref, Class<M> type) throws ClusterException {
        String path = station.layout.name(name);
        Objects.requireNonNull(type, "type");
        if (station.host.isDown(ref)) {
            throw new IllegalArgumentException(ref + " is down, so it cannot take the name " + Log.quote(name));
        }
        return Registrar.call(tree.registrar, registrar -> registrar.name(path, ref, type));
    }

    /**
     * Frees a name that an actor of this node has, and waits for ZooKeeper. The refs that were looked up stay good.
     *
     * @return whether one had it
     * @throws ClusterException if this node has left the cluster
     */
    public boolean unregister(String name) throws ClusterException {
        String path = station.layout.name(name);
        return Registrar.call(tree.registrar, registrar -> registrar.dropAll(path));
    }

    /**
     * Finds the actor that has a name. Each call waits for ZooKeeper and then for that actor's node, so keep the ref, and watch it.
     *
     * @param timeout for the other node's answer
     * @throws IllegalArgumentException if it takes other messages
     * @throws IOException if this node is out of touch with ZooKeeper, or as {@link Node#lookup} does
     */
    public <M> Optional<ActorRef<M>> lookup(String name, Class<M> type, Duration timeout)
            throws IOException, InterruptedException {
        String path = station.layout.name(name);
        Keeper keeper = station.term().checked().keeper;
        keeper.sync(path);
        Stored entry = keeper.read(path);
        return entry == null
                ? Optional.empty()
                : station.node.lookup(Registrar.addressIn(entry.text()), path, type, timeout);
    }

    /**
     * The group of a name, which lasts on this node until it leaves. The first call waits while the nodes that have subscribers are
     * found, for up to the lease for each that is silent.
     *
     * @throws IllegalArgumentException if this node has the group with another type
     * @throws ClusterException if this node has left the cluster
     */
    @SuppressWarnings("unchecked") // checked by its class
    public <M> Group<M> group(String name, Class<M> type) throws ClusterException, InterruptedException {
        Objects.requireNonNull(type, "type");
        Group<?> group = groups.computeIfAbsent(
                Tokens.checkName(name), absent -> new Group<>(station, name, type, tree.registrar));
        if (group.type != type) {
            throw new IllegalArgumentException(
                    "the group " + Log.quote(name) + " takes " + group.type.getName() + ", not " + type.getName());
        }
        try {
            group.start(tree.groups);
        } catch (AskException | ExecutionException down) {
            throw new ClusterException(ClusterException.Reason.UNREACHABLE, "this node has left " + station, down);
        }
        return (Group<M>) group;
    }

    private Statistics.OfCluster figures() {
        Term term = station.term();
        List<Tenure> tenures = List.copyOf(term.tenures());
        return new Statistics.OfCluster(
                station.name,
                term.seat.id(),
                term.isLive(),
                members().size(),
                station.lapses.sum(),
                tree.entities.values().stream()
                        .map(each -> figures(each, tenures))
                        .toList());
    }

    private static Statistics.OfShards figures(Entities<?> entities, List<Tenure> tenures) {
        List<Tenure> here =
                tenures.stream().filter(each -> each.kind.equals(entities.kind)).toList();
        return new Statistics.OfShards(
                entities.kind.name(),
                entities.kind.shards(),
                here.size(),
                here.stream().mapToLong(each -> each.entities).sum(),
                entities.buffered());
    }

    /**
     * Leaves gracefully: hands over the singletons and shards, delivers what this node has sent, and closes the node. Waits for
     * that, even if interrupted. Closing the system does the same, but kills what outlasts its {@code treeStopTimeout}.
     *
     * @throws IllegalStateException if an entity, a singleton or a listener calls it, since it would wait for itself
     */
    @Override
    public void close() {
        if (Task.current().isShielded() || station.host.isBelow(Task.current(), tree.root.ref())) {
            throw new IllegalStateException(
                    Task.current() + " cannot wait for its own hand-over. Have a fiber close " + station);
        }
        tree.stop();
        station.node.close();
        station.host.removeCluster(figures);
    }

    @Override
    public String toString() {
        return station.toString();
    }
}
