package dev.weft.behavior;

import dev.weft.actor.ActorRef;
import dev.weft.actor.internal.Relay;
import dev.weft.fiber.Suspendable;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link Pool} chooses the workers for a message. Immutable.
 *
 * @param <M> the type of the messages
 */
public final class Routing<M> {
    private enum Kind {
        ROUND_ROBIN,
        SHORTEST_MAILBOX,
        KEY_HASH,
        BROADCAST
    }

    private final Kind kind;
    private final Function<? super M, ? extends @Nullable Object> keyOf;

    private Routing(Kind kind, Function<? super M, ? extends @Nullable Object> keyOf) {
        this.kind = kind;
        this.keyOf = keyOf;
    }

    /** Each worker in turn. */
    public static <M> Routing<M> roundRobin() {
        return new Routing<>(Kind.ROUND_ROBIN, message -> message);
    }

    /** The worker with the fewest messages queued or in hand. One that is being restarted is the last choice. */
    public static <M> Routing<M> shortestMailbox() {
        return new Routing<>(Kind.SHORTEST_MAILBOX, message -> message);
    }

    /**
     * One worker for all messages of equal keys, which are therefore handled one at a time and in order. The function
     * runs in the pool. If it throws, that is logged and the message is a dead letter.
     */
    public static <M> Routing<M> keyHash(Function<? super M, ? extends @Nullable Object> keyOf) {
        return new Routing<>(Kind.KEY_HASH, Objects.requireNonNull(keyOf, "keyOf must not be null"));
    }

    /** Every worker. The first to reply answers an ask. */
    public static <M> Routing<M> broadcast() {
        return new Routing<>(Kind.BROADCAST, message -> message);
    }

    /** Whether a resize moves work that must not overtake what has been routed before. */
    boolean keepsOrder() {
        return kind == Kind.KEY_HASH;
    }

    /** @param turn counts the messages */
    @Suspendable
    <W extends M> List<ActorRef<W>> choose(W message, List<ActorRef<W>> workers, long turn, Relay<W> relay) {
        int next = (int) (turn % workers.size());
        return switch (kind) {
            case ROUND_ROBIN -> List.of(workers.get(next));
            case SHORTEST_MAILBOX -> List.of(leastLoaded(workers, next, relay));
            case KEY_HASH -> List.of(workers.get(bucket(Objects.hashCode(keyOf.apply(message)), workers.size())));
            case BROADCAST -> workers;
        };
    }

    private static <W> ActorRef<W> leastLoaded(List<ActorRef<W>> workers, int first, Relay<W> relay) {
        ActorRef<W> best = workers.get(first);
        long least = relay.loadOf(best);
        for (int i = 1; i < workers.size() && least > 0; i++) {
            ActorRef<W> worker = workers.get((first + i) % workers.size());
            long load = relay.loadOf(worker);
            if (load < least) {
                best = worker;
                least = load;
            }
        }
        return best;
    }

    /**
     * Lamping and Veach's jump hash, so that a resize moves only the keys of the workers that come or go. The key seeds
     * a series of draws, each of which gives the next bucket that it would move to as the pool grows.
     */
    static int bucket(int hash, int buckets) {
        SplittableRandom draws = new SplittableRandom(hash);
        int bucket = 0;
        for (double next = 0; next < buckets; next = (bucket + 1) / (1 - draws.nextDouble())) {
            bucket = (int) next;
        }
        return bucket;
    }
}
