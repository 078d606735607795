package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Spin;
import dev.weft.ring.internal.Sequence;
import dev.weft.ring.internal.Sequencer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Messages in the slots of a sequence ring. Producers are gated on the count of released messages, which never passes
 * {@code polled}. The consumer finds a run of published slots and then drains it without looking at the producers.
 *
 * <p>Signals take no slot. They wait beside the ring, each noting the last sequence that was claimed before it. The
 * consumer looks at them after it has seen a slot published, so it cannot miss one that was sent before that slot.
 */
final class RingQueue extends MessageQueue {
    private static final int BATCH = 256;

    private final Sequence released = new Sequence();
    private final Sequence polled = new Sequence();
    private final Sequence available = new Sequence();
    private final Sequencer sequencer;
    private final @Nullable Object[] slots;
    private final Queue<Placed> signals = new ConcurrentLinkedQueue<>();

    /** The last poll found no message. Written before the consumer's last look at the claims, and read after a claim. */
    private volatile boolean drained = true;

    private record Placed(Signal signal, long after) {}

    RingQueue(int capacity) {
        sequencer = Sequencer.multiProducer(capacity, released);
        slots = new Object[sequencer.bufferSize()];
    }

    @Override
    Added offer(Object message) {
        long sequence = sequencer.tryClaim();
        if (sequence == Sequencer.FULL) {
            return Added.NO_ROOM;
        }
        slots[sequencer.indexOf(sequence)] = message;
        sequencer.publish(sequence);
        return drained ? Added.FIRST : Added.BEHIND_OTHERS;
    }

    @Override
    void add(Signal signal) {
        signals.add(new Placed(signal, sequencer.claimed()));
    }

    @Override
    @Nullable
    Object poll() {
        long last = polled.getPlain();
        while (true) {
            boolean hasMessage = last < available.getPlain() || findBatch(last + 1);
            Placed placed = signals.peek();
            if (placed != null && placed.after() <= last) {
                return signals.remove().signal();
            }
            if (hasMessage) {
                int index = sequencer.indexOf(last + 1);
                Object message = slots[index];
                slots[index] = null;
                polled.setRelease(last + 1);
                return message;
            }
            if (placed == null) {
                return null;
            }
        }
    }

    private boolean findBatch(long first) {
        for (int attempt = 0; !sequencer.isPublished(first); attempt++) {
            if (sequencer.claimed() < first) {
                setDrained(true);
                return false;
            }
            Spin.pause(attempt);
        }
        setDrained(false);
        available.setRelease(sequencer.highestPublished(first, first + BATCH - 1));
        return true;
    }

    private void setDrained(boolean now) {
        if (drained != now) {
            drained = now;
        }
    }

    @Override
    void release() {
        released.setVolatile(released.getPlain() + 1);
    }

    @Override
    boolean hasRoom() {
        return sequencer.remainingCapacity() > 0;
    }

    @Override
    int size() {
        long taken = polled.getAcquire();
        return (int) Math.min(slots.length, sequencer.claimed() - taken);
    }

    @Override
    boolean hasItems() {
        return sequencer.claimed() > polled.getAcquire() || !signals.isEmpty();
    }
}
