package dev.weft.channel.internal;

import dev.weft.channel.ChannelConfig;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.internal.Spin;
import dev.weft.ring.internal.Sequence;
import dev.weft.ring.internal.Sequencer;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A channel's messages in the slots of a sequence ring. Nothing here takes a lock.
 *
 * <p>A producer claims, fills and publishes; a consumer takes, reads and frees. The claim and the taking (for a single
 * consumer, the freeing) are each a full fence, and they alone say whether the ring is full or empty: whoever meets a slot
 * between the steps waits for the few instructions that are left.
 *
 * <p>Sealing fixes the last sequence that counts. The sealer writes {@code end} and then reads the claims; a producer claims
 * and then reads {@code end}. So a message is either refused or seen by whoever finds the ring sealed.
 */
public final class Segment {
    /** What is given in place of a sequence when there is no message. */
    public static final long NONE = -1;

    /** Stands for the object of a message that is all in its bits. */
    public static final Object BITS = new Object();

    private static final long UNSEALED = Long.MAX_VALUE;
    private static final long SEALING = Long.MIN_VALUE;

    /** The successor of a sealed segment in an unbounded channel. */
    volatile @Nullable Segment next;

    private final boolean singleProducer;
    private final Sequence freed = new Sequence();

    /** The same as {@code freed} if there is a single consumer. */
    private final Sequence taken;

    private final Sequencer sequencer;
    private final @Nullable Object @Nullable [] objects;
    private final long @Nullable [] primitives;
    private volatile long end = UNSEALED;

    Segment(int capacity, ChannelConfig config, boolean primitive) {
        singleProducer = config.isSingleProducer();
        taken = config.isSingleConsumer() && (config.size() < 0 || config.policy() != OverflowPolicy.DISPLACE)
                ? freed
                : new Sequence();
        sequencer =
                singleProducer ? Sequencer.singleProducer(capacity, freed) : Sequencer.multiProducer(capacity, freed);
        objects = primitive ? null : new Object[sequencer.bufferSize()];
        primitives = primitive ? new long[sequencer.bufferSize()] : null;
    }

    /** False if the ring is full or sealed. */
    boolean tryPut(Object message, long bits) {
        long sequence;
        for (int attempt = 0; (sequence = sequencer.tryClaim()) == Sequencer.FULL; attempt++) {
            if (!hasRoom()) {
                return false;
            }
            Spin.pause(attempt);
        }
        if (singleProducer) {
            VarHandle.fullFence();
        }
        if (sequence > end()) {
            return false; // the gap is harmless, since every later claim is past the end too
        }
        if (objects != null) {
            objects[sequencer.indexOf(sequence)] = message;
        } else if (primitives != null) {
            primitives[sequencer.indexOf(sequence)] = bits;
        }
        sequencer.publish(sequence);
        return true;
    }

    /** The sequence of the oldest message, which the caller must {@link #free}; or {@link #NONE}. */
    public long tryTake() {
        while (true) {
            long last = taken.get();
            if (!awaitPublished(last + 1)) {
                return NONE;
            }
            if (taken == freed || taken.compareAndSet(last, last + 1)) {
                return last + 1;
            }
            Spin.standBack();
        }
    }

    /** Drops the oldest message, but only if the ring is full at that instant. */
    boolean tryDisplace() {
        long last = taken.get();
        if (lastClaimed() - last < capacity() || !awaitPublished(last + 1) || !taken.compareAndSet(last, last + 1)) {
            return false;
        }
        free(last + 1);
        return true;
    }

    /** False if nobody has claimed the sequence. */
    boolean awaitPublished(long sequence) {
        for (int attempt = 0; !sequencer.isPublished(sequence); attempt++) {
            if (sequence > lastClaimed()) {
                return false;
            }
            Spin.pause(attempt);
        }
        return true;
    }

    /** Null only if the caller has not taken the sequence, and another has. */
    @Nullable
    Object objectAt(long sequence) {
        return objects == null ? BITS : objects[sequencer.indexOf(sequence)];
    }

    long bitsAt(long sequence) {
        return primitives == null ? 0 : primitives[sequencer.indexOf(sequence)];
    }

    void free(long sequence) {
        if (objects != null) {
            objects[sequencer.indexOf(sequence)] = null;
        }
        if (taken == freed) {
            freed.setVolatile(sequence);
            return;
        }
        for (int attempt = 0; freed.getAcquire() != sequence - 1; attempt++) {
            Spin.pause(attempt);
        }
        freed.setRelease(sequence);
    }

    /** The caller holds the channel's lock. */
    void seal() {
        end = SEALING;
        end = sequencer.claimed();
    }

    private long end() {
        long seen = end;
        for (int attempt = 0; seen == SEALING; attempt++) {
            Spin.pause(attempt);
            seen = end;
        }
        return seen;
    }

    long lastClaimed() {
        long claimed = sequencer.claimed();
        return Math.min(claimed, end());
    }

    long lastTaken() {
        return taken.get();
    }

    boolean isEmpty() {
        return lastTaken() >= lastClaimed();
    }

    boolean hasRoom() {
        return sequencer.claimed() - lastTaken() < capacity();
    }

    int capacity() {
        return sequencer.capacity();
    }
}
