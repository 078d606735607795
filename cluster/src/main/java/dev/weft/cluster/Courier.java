package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ExitReason;
import dev.weft.actor.internal.BehaviorHost;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.actor.internal.Letter;
import dev.weft.actor.internal.Life;
import dev.weft.actor.internal.Relay;
import dev.weft.actor.internal.Route;
import dev.weft.channel.Channels;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import org.jspecify.annotations.Nullable;

/**
 * Carries all of a node's messages for one shard, so they have one order. While it looks for the shard it receives nothing, and
 * its mailbox is the buffer.
 */
final class Courier extends BasicActor<Object, Void> implements Infrastructure {
    private static final long FIRST_PAUSE_MILLIS = 2;
    private static final long LONGEST_PAUSE_MILLIS = 100;

    /** A shard that has been opened. Its end is a flag, since a notice would stand behind the messages that it should save. */
    private static final class Way implements Life.Observer, Route.Ending {
        final ActorRef<Object> shard;
        volatile boolean lost;
        Route.Undo unwatch = () -> {};

        Way(ActorRef<Object> shard) {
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
    private @Nullable Way way;
    private long token;

    Courier(Station station, Kind<?> kind, int number) {
        super(new MailboxConfig(kind.buffer(), Channels.OverflowPolicy.BLOCK));
        this.station = station;
        this.kind = kind;
        this.number = number;
    }

    @Override
    protected Void doRun() throws InterruptedException {
        Relay<Object> relay = ((BehaviorHost) system()).relayOf(this);
        while (true) {
            Object message = relay.receive();
            if (message instanceof Wire.Moving moving) {
                if (way != null && way.shard.equals(moving.shard())) {
                    leave();
                }
                moving.shard().post(new Wire.Closed(address()));
            } else if (way != null && !way.lost) {
                relay.hold().sendTo(way.shard, message);
            } else {
                findAndSend(relay.hold());
            }
        }
    }

    private void findAndSend(Letter letter) throws InterruptedException {
        Way found = null;
        try {
            found = find();
        } finally {
            if (found == null) {
                letter.drop(DeadLetter.Reason.RECIPIENT_DOWN, null);
            }
        }
        if (found != null) {
            letter.sendTo(found.shard, letter.message());
        }
    }

    /** Null if this node is leaving, and knows of nobody else to wait for. */
    private @Nullable Way find() throws InterruptedException {
        leave();
        for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            Member host = station.membership.view().hostOf(kind.name(), number);
            if (host != null && tryOpen(host)) {
                return way;
            } else if (station.leaving && (host == null || station.term().isOver())) {
                return null;
            }
            Fiber.sleep(pause);
        }
    }

    /** Watches first, so that a connection which is lost after the shard has agreed is not missed. */
    private boolean tryOpen(Member host) throws InterruptedException {
        ActorRef<Object> shard = station.find(host.address(), station.layout.shard(kind, number), Object.class);
        if (shard == null) {
            return false;
        }
        way = wayTo(shard);
        Long opened;
        try {
            opened = shard.<@Nullable Long>ask(reply -> new Wire.Open(address(), token, reply), station.access.lease());
        } catch (AskException unanswered) {
            opened = null;
        }
        if (opened == null) {
            leave();
            return false;
        }
        token = opened;
        return true;
    }

    private Way wayTo(ActorRef<Object> shard) {
        Way next = new Way(shard);
        Route route = station.host.routeOf(shard);
        Life life = route == null ? station.host.tryObserve(shard, next) : null;
        if (route != null) {
            next.unwatch = route.watch(self(), next);
        } else if (life != null) {
            next.unwatch = () -> life.remove(next);
        }
        return next;
    }

    private void leave() {
        if (way != null) {
            way.unwatch.run();
            way = null;
        }
    }

    @Override
    protected void onStop(ExitReason reason) {
        leave();
    }

    @SuppressWarnings("unchecked") // it takes anything
    private <T> ActorRef<T> address() {
        return (ActorRef<T>) self();
    }
}
