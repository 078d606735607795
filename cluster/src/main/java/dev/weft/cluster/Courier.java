package dev.weft.cluster;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.internal.BehaviorHost;
import dev.weft.actor.internal.Infrastructure;
import dev.weft.actor.internal.Letter;
import dev.weft.actor.internal.Relay;
import dev.weft.channel.Channels;
import dev.weft.mailbox.MailboxConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Carries all of a node's messages for one shard, so they have one order. While it looks for the shard it receives nothing, and
 * its mailbox is the buffer.
 *
 * <p>It gathers the messages that are waiting into a {@link Batch}, and never waits for more. An ask, or a message with a context,
 * goes alone.
 */
final class Courier extends BasicActor<Object, Void> implements Infrastructure {
    private static final int MOST_GATHERED = 128;

    private final Station station;
    private final Kind<?> kind;
    private final int number;
    private final LongAdder inHand;

    /** Those from {@code next} on are yet to be sent. A batch may go on reading the others. */
    private List<EntityMessage> gathered = new ArrayList<>();

    private int next;

    /** @param inHand counts what the couriers of a kind have received, while they look for their shards */
    Courier(Station station, Kind<?> kind, int number, LongAdder inHand) {
        super(new MailboxConfig(kind.buffer(), Channels.OverflowPolicy.BLOCK));
        this.station = station;
        this.kind = kind;
        this.number = number;
        this.inHand = inHand;
    }

    @Override
    protected Void doRun() throws InterruptedException {
        Relay<Object> relay = ((BehaviorHost) system()).relayOf(this);
        Way way = new Way(station, kind, number, self());
        try {
            while (true) {
                carry(receive(relay, way), relay, way);
            }
        } finally {
            way.leave();
            dropGathered(relay);
        }
    }

    private Object receive(Relay<Object> relay, Way way) throws InterruptedException {
        try {
            return relay.receive();
        } catch (InterruptedException stopped) {
            sendGathered(relay, way);
            throw stopped;
        }
    }

    private void carry(Object message, Relay<Object> relay, Way way) throws InterruptedException {
        if (message instanceof Wire.Moving moving) {
            sendGathered(relay, way);
            way.onMoving(moving);
        } else if (relay.isBare()) {
            gathered.add((EntityMessage) message);
            if (gathered.size() == MOST_GATHERED || !relay.hasMore()) {
                sendGathered(relay, way);
            }
        } else {
            sendAlone(relay.hold(), relay, way);
        }
    }

    private void sendAlone(Letter letter, Relay<Object> relay, Way way) throws InterruptedException {
        ActorRef<Object> shard = null;
        try {
            sendGathered(relay, way);
            shard = shardFor(1, way);
        } finally {
            if (shard == null) {
                letter.drop(DeadLetter.Reason.RECIPIENT_DOWN, null);
            }
        }
        if (shard != null) {
            letter.sendTo(shard, letter.message());
        }
    }

    private void sendGathered(Relay<Object> relay, Way way) throws InterruptedException {
        boolean batching = true;
        for (ActorRef<Object> shard;
                next < gathered.size() && (shard = shardFor(gathered.size() - next, way)) != null; ) {
            if (batching && gathered.size() - next > 1 && station.host.routeOf(shard) != null) {
                batching = trySendBatch(shard);
            } else {
                EntityMessage message = gathered.get(next++);
                relay.letterOf(message).sendTo(shard, message);
            }
        }
        dropGathered(relay);
    }

    private @Nullable ActorRef<Object> shardFor(int messages, Way way) throws InterruptedException {
        ActorRef<Object> open = way.openShard();
        if (open != null) {
            return open;
        }
        inHand.add(messages);
        try {
            return way.findShard();
        } finally {
            inHand.add(-messages);
        }
    }

    /** False if one of them cannot travel, or not together with the others. */
    private boolean trySendBatch(ActorRef<Object> shard) {
        Batch batch = new Batch(gathered.subList(next, gathered.size()));
        try {
            shard.send(batch);
        } catch (IllegalArgumentException unsendable) {
            return false;
        }
        next += batch.messages().size();
        return true;
    }

    private void dropGathered(Relay<Object> relay) {
        while (next < gathered.size()) {
            relay.letterOf(gathered.get(next++)).drop(DeadLetter.Reason.RECIPIENT_DOWN, null);
        }
        if (next > 0) {
            gathered = new ArrayList<>();
            next = 0;
        }
    }
}
