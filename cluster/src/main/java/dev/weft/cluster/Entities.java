package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.internal.Alias;
import dev.weft.actor.internal.Inspector;
import dev.weft.fiber.internal.Log;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/**
 * One node's way to the entities of a kind. Safe to share between threads, and never waits.
 *
 * @param <M> the type of their messages
 */
public final class Entities<M> {
    private record Address(Kind<?> kind, String key, ActorRef<?> via) implements Alias {
        @Override
        public Object wrap(Object message) {
            return new EntityMessage(key, message);
        }

        @Override
        public Object wrapStop() {
            return wrap(Wire.Order.STOP);
        }

        @Override
        public Object wrapKill() {
            return wrap(Wire.Order.KILL);
        }

        @Override
        public String toString() {
            return kind.singleton() ? kind.toString() : "entity " + Log.quote(key) + " of " + Log.quote(kind.name());
        }
    }

    final Kind<M> kind;
    private final List<ActorRef<Object>> couriers;
    private final LongAdder inHand;
    private final Station station;

    Entities(Station station, Kind<M> kind, List<ActorRef<Object>> couriers, LongAdder inHand) {
        this.station = station;
        this.kind = kind;
        this.couriers = couriers;
        this.inHand = inHand;
    }

    long buffered() {
        return inHand.sum()
                + couriers.stream()
                        .mapToLong(courier -> ((Inspector.Address) courier).mailboxDepth())
                        .sum();
    }

    /**
     * The ref of the one actor for a key, wherever it runs now or later. Its first message starts it. A {@code stop()} ends the
     * present actor behind its backlog, and loses nothing. The ref is for this node: it cannot be watched, linked or sent to
     * another. This is cheap.
     */
    public ActorRef<M> ref(String key) {
        int shard = kind.shardOf(Objects.requireNonNull(key, "the key must not be null"));
        return station.host.refFor(new Address(kind, key, couriers.get(shard)));
    }

    /** The member that is to host a key, as far as this node knows. Empty if none can. */
    public Optional<Member> hostOf(String key) {
        return Optional.ofNullable(station.membership.view().hostOf(kind.name(), kind.shardOf(key)));
    }

    @Override
    public String toString() {
        return kind.toString();
    }
}
