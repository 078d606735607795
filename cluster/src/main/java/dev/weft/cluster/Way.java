package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.ExitReason;
import dev.weft.actor.internal.Life;
import dev.weft.actor.internal.Route;
import dev.weft.fiber.Fiber;
import org.jspecify.annotations.Nullable;

/** A courier's way to its shard, wherever that is. Used by the courier alone. */
final class Way {
    private static final long FIRST_PAUSE_MILLIS = 2;
    private static final long LONGEST_PAUSE_MILLIS = 100;

    /** A watch on a shard. It sets a flag, since a notice would stand behind the messages that it should save. */
    private static final class Hold implements Life.Observer, Route.Ending {
        final ActorRef<Object> shard;
        volatile boolean lost;
        Route.Undo unwatch = () -> {};

        Hold(ActorRef<Object> shard) {
            this.shard = shard;
        }

        @Override
        public void onEndOf(Life ended, ExitReason reason) {
            lost = true;
        }

        @Override
        public void accept(ExitReason reason) {
            lost = true;
        }
    }

    private final Station station;
    private final Kind<?> kind;
    private final int number;
    private final ActorRef<?> courier;
    private @Nullable Hold hold;
    /** The highest among the shards that it has opened in that term. */
    private long token;

    private @Nullable Term term;

    Way(Station station, Kind<?> kind, int number, ActorRef<?> courier) {
        this.station = station;
        this.kind = kind;
        this.number = number;
        this.courier = courier;
    }

    @Nullable
    ActorRef<Object> openShard() {
        return hold == null || hold.lost ? null : hold.shard;
    }

    /** Waits until a shard is open. Null if this node is leaving, and knows of nobody else to wait for. */
    @Nullable
    ActorRef<Object> findShard() throws InterruptedException {
        for (long pause = FIRST_PAUSE_MILLIS; hold == null || hold.lost; ) {
            leave();
            View view = station.membership.view();
            forgetEarlierTerm(view);
            Member host = view.hostOf(kind.name(), number);
            if (host == null || !tryOpen(host)) {
                leave();
                if (station.leaving && (host == null || station.term().isOver())) {
                    return null;
                }
                Fiber.sleep(pause);
                pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
            }
        }
        return hold.shard;
    }

    /** A new term may be on an ensemble that has lost its data. Every shard would then give way to the old token. */
    private void forgetEarlierTerm(View view) {
        Term latest = station.term();
        if (latest != term && view.seat(latest.seat.id()) != null) {
            term = latest;
            token = 0;
        }
    }

    /** Watches first, so that a connection which is lost after the shard has agreed is not missed. */
    private boolean tryOpen(Member host) throws InterruptedException {
        ActorRef<Object> shard =
                station.find(host.address(), station.layout.shard(kind, number), Object.class, Station.LOOKUP_TIMEOUT);
        if (shard == null) {
            return false;
        }
        hold = watch(shard);
        try {
            Long opened =
                    shard.<@Nullable Long>ask(reply -> new Wire.Open(address(), token, reply), station.access.lease());
            token = opened != null ? opened : token;
            return opened != null;
        } catch (AskException unanswered) {
            return false;
        }
    }

    private Hold watch(ActorRef<Object> shard) {
        Hold next = new Hold(shard);
        Route route = station.host.routeOf(shard);
        Life life = route == null ? station.host.tryObserve(shard, next) : null;
        if (route != null) {
            next.unwatch = route.watch(courier, next);
        } else if (life != null) {
            next.unwatch = () -> life.remove(next);
        }
        return next;
    }

    /** It answers any shard, since one may have agreed after the courier gave up on it. */
    void onMoving(Wire.Moving moving) {
        if (hold != null && hold.shard.equals(moving.shard())) {
            leave();
        }
        moving.shard().post(new Wire.Closed(address()));
    }

    void leave() {
        if (hold != null) {
            hold.unwatch.run();
            hold = null;
        }
    }

    @SuppressWarnings("unchecked") // it takes anything
    private <T> ActorRef<T> address() {
        return (ActorRef<T>) courier;
    }
}
