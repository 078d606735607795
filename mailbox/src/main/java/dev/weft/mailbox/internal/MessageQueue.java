package dev.weft.mailbox.internal;

import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.SenderLine.Place;
import org.jspecify.annotations.Nullable;

/**
 * The storage of a mailbox, for many producers and one consumer at a time.
 *
 * <p>An item is first <em>claimed</em>, by an atomic update that fixes its place, and then <em>published</em>. The
 * claim is what a consumer looks at before it sleeps, and a poll that meets a claimed item waits for the few
 * instructions until it is published. Room is given back apart from polling, so that a skipped message keeps its room.
 */
abstract sealed class MessageQueue implements SenderLine.Room permits LinkedQueue, RingQueue {
    static MessageQueue of(MailboxConfig config) {
        if (config.isRing()) {
            return new RingQueue(config.size());
        }
        return config.size() < 0 ? new LinkedQueue() : new LinkedQueue.Bounded(config.size());
    }

    enum Added {
        NO_ROOM,
        /** The consumer may have found the queue empty, so the producer owes it a wake-up. */
        FIRST,
        /** The consumer is sure to poll again. Its state word, which shares a busy cache line, need not be read. */
        BEHIND_OTHERS
    }

    abstract Added offer(Object message);

    abstract void add(Signal signal);

    /** The next message or signal. For a message, the consumer owes a {@link #release()}. */
    abstract @Nullable Object poll();

    /** Gives back the room of one polled message, with a volatile write if there is a bound. */
    abstract void release();

    abstract boolean hasRoom();

    @Override
    public final boolean hasRoomFor(Place place) {
        return place.item instanceof Signal || hasRoom();
    }

    @Override
    public final boolean tryAdd(Place place) {
        if (place.item instanceof Signal signal) {
            add(signal);
            return true;
        }
        return offer(place.item) != Added.NO_ROOM;
    }

    /** How many messages are claimed and not yet polled. For anyone but the consumer, an estimate. */
    abstract int size();

    /** Whether anything is claimed and not yet polled. */
    abstract boolean hasItems();
}
