package dev.weft.supervision;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ReplyTo;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A dynamic supervisor that has been started. It stays good across restarts, though its children do not, and is safe to
 * share between threads. Its methods wait and throw as a {@link Supervisor}'s requests do, but a child that is running
 * is found without waiting.
 *
 * <p>A child that ends and is not to be restarted is removed, and its key is free again.
 *
 * @param <K> the type of the keys
 * @param <M> the type of the children's messages
 */
public final class DynamicSupervisor<K, M> {
    private final Node node;

    DynamicSupervisor(Node node) {
        this.node = node;
    }

    /** This supervisor's own ref, to watch, stop or kill. */
    public ActorRef<?> ref() {
        return node.ref();
    }

    /** As {@link Supervisor#health()}, which never waits. */
    public Health health() {
        return Checkup.of(node);
    }

    /**
     * The child for a key, started now if there is none. Waits for its first {@code init()}, and before that for the end
     * of a child that is being removed, so that a key never has two.
     *
     * @throws StartException if it could not start; the key then stays free
     * @throws ChildException if the supervisor has its limit of children
     */
    @SuppressWarnings("unchecked") // made from such a spec
    public ActorRef<M> getOrStart(K key) {
        ActorRef<M> running = running(key);
        if (running != null) {
            return running;
        }
        ChildSpec<M> child = ((DynamicSpec<K, M>) node.spec).childFor(key);
        Life caller = Requests.caller(node);
        if (caller != null && caller.node == node.added(key)) {
            return caller.node.ref();
        }
        return (ActorRef<M>) Requests.ask(
                node,
                (KeyedSupervisor actor, ReplyTo<ActorRef<?>> reply) -> actor.getOrStart(key, child, caller, reply));
    }

    /** The child for a key, if there is one. It may be starting or restarting. This starts none. */
    @SuppressWarnings("unchecked")
    public Optional<ActorRef<M>> lookup(K key) {
        ActorRef<M> running = running(key);
        if (running != null) {
            return Optional.of(running);
        }
        return Requests.ask(
                        node,
                        (KeyedSupervisor actor, ReplyTo<Optional<ActorRef<?>>> reply) -> reply.send(actor.find(key)))
                .map(ref -> (ActorRef<M>) ref);
    }

    /**
     * Stops the child for a key behind its backlog, and waits for its end, unless the caller is that child.
     *
     * @return false if there was none, or another call was removing it
     */
    public boolean remove(K key) {
        Node child = node.added(checked(key));
        Life caller = Requests.caller(node);
        boolean itself = child != null && caller != null && caller.node.isWithin(child);
        return Requests.ask(node, (KeyedSupervisor actor, ReplyTo<Boolean> reply) -> actor.remove(key, itself, reply));
    }

    /** The keys of the children, the oldest first. */
    @SuppressWarnings("unchecked")
    public List<K> keys() {
        return (List<K>)
                Requests.ask(node, (KeyedSupervisor actor, ReplyTo<List<Object>> reply) -> reply.send(actor.keys()));
    }

    private @Nullable ActorRef<M> running(K key) {
        Node child = node.added(checked(key));
        Life life = child == null ? null : child.latest;
        return life != null && life.isServing() ? life.node.ref() : null;
    }

    private Object checked(K key) {
        return Objects.requireNonNull(key, "the key of a child must not be null");
    }

    @Override
    public String toString() {
        return node.toString();
    }
}
