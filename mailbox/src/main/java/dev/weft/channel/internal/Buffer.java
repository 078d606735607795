package dev.weft.channel.internal;

import dev.weft.channel.ChannelConfig;
import dev.weft.mailbox.internal.SenderLine;
import dev.weft.mailbox.internal.SenderLine.Place;

/**
 * The storage of a channel that is no rendezvous. A bounded one is a single {@link Segment}. An unbounded one seals a segment
 * that is full and links a larger one, so in a steady state neither allocates.
 *
 * <p>Anyone may use the two ends. All else needs the channel's lock.
 */
final class Buffer implements SenderLine.Room {
    private static final int SMALLEST = 16;
    private static final int LARGEST = 8192;

    volatile Segment head;
    volatile Segment tail;

    private final ChannelConfig config;
    private final boolean primitive;

    Buffer(ChannelConfig config, boolean primitive) {
        this.config = config;
        this.primitive = primitive;
        head = tail = new Segment(grows() ? SMALLEST : config.size(), config, primitive);
    }

    boolean grows() {
        return config.size() < 0;
    }

    boolean tryPut(Object message, long bits) {
        while (!tail.tryPut(message, bits)) {
            if (!grows()) {
                return false;
            }
            Segment larger = new Segment(Math.min(LARGEST, 2 * tail.capacity()), config, primitive);
            tail.seal();
            tail.next = larger;
            tail = larger;
        }
        return true;
    }

    boolean tryTake(Receipt into) {
        for (Segment segment = head; segment != null; segment = segment.next) {
            if (head != segment) {
                head = segment;
            }
            long sequence = segment.tryTake();
            if (sequence != Segment.NONE) {
                into.fill(segment.objectAt(sequence), segment.bitsAt(sequence));
                segment.free(sequence);
                return true;
            }
        }
        return false;
    }

    boolean isEmpty() {
        for (Segment segment = head; segment != null; segment = segment.next) {
            if (!segment.isEmpty()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean hasRoomFor(Place place) {
        return grows() || tail.hasRoom();
    }

    @Override
    public boolean tryAdd(Place place) {
        return tryPut(place.item, place.bits);
    }
}
