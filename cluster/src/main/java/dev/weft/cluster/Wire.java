package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.Chatter;
import org.jspecify.annotations.Nullable;

/**
 * What the nodes of a cluster tell each other, besides {@link EntityMessage} and {@link Batch}. The names of these types and of their components
 * belong to the version of the {@link Layout}.
 */
final class Wire {
    static final Class<?>[] TYPES = {
        EntityMessage.class, Order.class, Open.class, Moving.class, Closed.class, Vacate.class
    };

    private Wire() {}

    /** Travels as a message, so that it keeps its place. */
    enum Order {
        STOP,
        KILL
    }

    /**
     * A courier asks a shard to take its messages.
     *
     * @param after the highest token among the shards that it has used
     * @param reply gets the shard's token, or null if it takes no more couriers
     */
    record Open(ActorRef<Moving> courier, long after, ReplyTo<@Nullable Long> reply) implements Chatter {}

    /** A shard asks a courier to send no more. */
    record Moving(ActorRef<Closed> shard) implements Chatter {}

    /** The courier's answer, behind its last message. */
    record Closed(ActorRef<Void> courier) implements Chatter {}

    /** A later claimant asks a shard to give up a key. The reply comes when it has no actor for it, and will have none. */
    record Vacate(String key, ReplyTo<Boolean> reply) implements Chatter {}
}
