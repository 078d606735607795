package dev.weft.cluster;

import dev.weft.actor.Actor;
import dev.weft.supervision.ChildSpec;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The immutable description of a kind of entity: one actor for each key, somewhere in the cluster. Every node that hosts them
 * or sends to them joins with it. Each setter gives a changed copy, or throws {@link IllegalArgumentException} for a value out
 * of range.
 *
 * @param <M> the type of their messages
 */
public final class EntitySpec<M> {
    final Kind<M> kind;

    private EntitySpec(Kind<M> kind) {
        this.kind = kind;
    }

    /**
     * The factory runs in a supervisor for every start, and must make a new actor each time. Load state in {@code init()},
     * which holds up no other key.
     *
     * @param messages is registered with the node, along with all that it can hold
     */
    public static <M> EntitySpec<M> of(String name, Class<M> messages, Function<Lease, ? extends Actor<M, ?>> factory) {
        return new EntitySpec<>(Kind.of(name, messages, factory, false));
    }

    /** Into how many parts the keys fall, which move as wholes. The same on every node, for good. The default is 128. */
    public EntitySpec<M> shards(int count) {
        return new EntitySpec<>(kind.withShards(count));
    }

    /** Has only the nodes with this role host them. */
    public EntitySpec<M> role(String role) {
        return new EntitySpec<>(kind.withRole(role));
    }

    /** Stops an entity that has been sent nothing for this long, or half as long again. The default is 2 minutes. */
    public EntitySpec<M> idleTimeout(Duration time) {
        return new EntitySpec<>(kind.withIdle(Objects.requireNonNull(time, "time")));
    }

    /**
     * How many messages each node holds for a shard that it cannot reach yet, and for a key whose actor has yet to start.
     * Past that, senders wait. The default is 4,096.
     */
    public EntitySpec<M> maxBuffered(int messages) {
        return new EntitySpec<>(kind.withBuffer(messages));
    }

    /**
     * How long a shard may take to move, after which it is killed with its entities. It ends the waits that their time to stop does
     * not, as for an {@code init()} or for room in a mailbox, so keep it the longer. The default is 1 minute.
     */
    public EntitySpec<M> handOverTimeout(Duration time) {
        return new EntitySpec<>(kind.withHandOver(Objects.requireNonNull(time, "time")));
    }

    /**
     * Changes how each is supervised. By default it is transient, retries for ever with a backoff from 10 ms to 5 seconds, and
     * has 20 seconds to stop. Several calls apply in their order.
     */
    public EntitySpec<M> supervise(UnaryOperator<ChildSpec<M>> change) {
        return new EntitySpec<>(kind.withSupervision(change));
    }

    @Override
    public String toString() {
        return kind.toString();
    }
}
