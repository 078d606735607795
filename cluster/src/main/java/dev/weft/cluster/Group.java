package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.internal.BehaviorHost;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.actor.internal.Relay;
import dev.weft.channel.Channels;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSupervisor;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Publish and subscribe across a cluster. A message goes once to each node that has subscribers, at most once and in its
 * sender's order, and there to each under its overflow policy. Safe to share between threads. It waits for ZooKeeper
 * as its {@link Cluster} does.
 *
 * @param <M> the type of the messages, which each node must have registered
 */
public final class Group<M> {
    final Class<M> type;

    /** The other nodes' distributors, as far as they have been found. */
    volatile List<ActorRef<M>> reach = List.of();

    final CompletableFuture<Boolean> surveyed = new CompletableFuture<>();
    final String path;

    private final Station station;
    private final ActorRef<Object> registrar;
    private final String presence;
    private volatile @Nullable ActorRef<M> distributor;

    Group(Station station, String name, Class<M> type, ActorRef<Object> registrar) {
        this.station = station;
        this.type = type;
        this.registrar = registrar;
        path = station.layout.group(name);
        presence = path + "/" + station.instance;
    }

    /** May be called again, and by several at once. */
    @SuppressWarnings("unchecked") // the actor is made for this type
    void start(DynamicSupervisor<Part, Object> supervisor) throws InterruptedException, ExecutionException {
        String name = path.substring(path.lastIndexOf('/') + 1);
        ActorRef<M> ref = (ActorRef<M>) supervisor.getOrStart(new Part(name, this, false));
        distributor = ref;
        station.node.expose(path, ref, type);
        supervisor.getOrStart(new Part(name, this, true));
        Fiber.await(surveyed);
    }

    /** One of the two actors of a group on a node. */
    record Part(String name, Group<?> group, boolean isRoster) {
        ChildSpec<Object> spec() {
            return isRoster
                    ? ChildSpec.of(name + ".roster", () -> new Roster<>(group.station, group))
                    : ChildSpec.of(name, () -> group.new Distributor());
        }
    }

    /**
     * Has a local actor get what is published, until it is down. Waits until ZooKeeper knows. Other nodes learn of it a moment
     * later, and what they publish before that does not come.
     *
     * @throws IllegalArgumentException if the actor is not in this JVM
     * @throws ClusterException if this node is out of touch with ZooKeeper
     */
    public void subscribe(ActorRef<? super M> subscriber) throws ClusterException {
        if (!station.host.isDown(subscriber)) {
            Registrar.call(registrar, actor -> actor.add(presence, subscriber));
        }
    }

    /**
     * Ends a subscription, and waits until ZooKeeper knows. Messages that are under way may still come.
     *
     * @return whether there was one
     * @throws ClusterException if this node has left the cluster
     */
    public boolean unsubscribe(ActorRef<?> subscriber) throws ClusterException {
        return Registrar.call(registrar, actor -> actor.drop(presence, subscriber));
    }

    /** Sends to every subscriber. It waits and throws as {@link ActorRef#send} does, and never touches ZooKeeper. */
    public void publish(M message) {
        Objects.requireNonNull(message, "a message must not be null");
        for (ActorRef<M> node : reach) {
            node.send(message);
        }
        if (station.holders.containsKey(presence)) {
            Objects.requireNonNull(distributor).send(message);
        }
    }

    /** How many nodes a message would go to now, this one included. */
    public int nodeCount() {
        return reach.size() + (station.holders.containsKey(presence) ? 1 : 0);
    }

    @Override
    public String toString() {
        return "group " + path;
    }

    private final class Distributor extends BasicActor<Object, Void> implements Infrastructure {
        private static final int CAPACITY = 1_024;

        Distributor() {
            super(new MailboxConfig(CAPACITY, Channels.OverflowPolicy.BLOCK));
        }

        @Override
        @SuppressWarnings("unchecked") // each has subscribed to this type
        protected Void doRun() throws InterruptedException {
            Relay<Object> relay = ((BehaviorHost) system()).relayOf(this);
            while (true) {
                relay.receive();
                relay.passOn((List<ActorRef<Object>>) (List<?>) station.holders.getOrDefault(presence, List.of()));
            }
        }
    }
}
