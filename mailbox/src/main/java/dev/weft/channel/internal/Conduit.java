package dev.weft.channel.internal;

import dev.weft.channel.ChannelClosedException;
import dev.weft.channel.ChannelConfig;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.internal.Handles;
import dev.weft.mailbox.internal.Inlet;
import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.SenderLine.Place;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The inside of a channel. This half is what a send or a receive can do with no lock; {@link Lines} has the protocol. */
public final class Conduit<T> extends Lines implements Inlet {
    private static final VarHandle DROPPED = Handles.field(MethodHandles.lookup(), "dropped", long.class);

    private final OverflowPolicy policy;

    /** Null unless the messages are primitives. */
    private final @Nullable Codec<T> codec;

    private volatile long dropped;

    public Conduit(ChannelConfig config, @Nullable Codec<T> codec) {
        super(config, codec != null);
        this.codec = codec;
        boolean newIsOldest = buffer == null && config.policy() == OverflowPolicy.DISPLACE;
        policy = newIsOldest ? OverflowPolicy.DROP : config.policy();
    }

    // A message's two forms

    void checkNotNull(@Nullable Object message) {
        if (message == null) {
            throw new NullPointerException("a message to " + this + " must not be null");
        }
    }

    public long bitsOf(T message) {
        checkNotNull(message);
        return codec == null ? 0 : codec.toBits().applyAsLong(message);
    }

    @SuppressWarnings("unchecked")
    @Nullable
    T message(@Nullable Object object, long bits) {
        return codec == null || object == null ? (T) object : codec.fromBits().apply(bits);
    }

    public @Nullable T messageIn(Receipt receipt) {
        return message(receipt.message, receipt.bits);
    }

    // Sending

    @Override
    public Offer offer(Object message, long bits) {
        if (buffer == null) {
            return offerToSeat(message, bits);
        }
        if (gate == OPEN) {
            if (buffer.tail.tryPut(message, bits)) {
                if (gate != OPEN) {
                    lockAndSettle();
                }
                return Offer.ACCEPTED;
            }
            if (!buffer.grows() && gate == OPEN) {
                return Offer.FULL;
            }
        }
        return offerUnderLock(message, bits);
    }

    private Offer offerToSeat(Object message, long bits) {
        Object waiting = seated();
        if (waiting == null) {
            return Offer.FULL;
        }
        if (waiting instanceof Receipt receiver && tryUnseat(receiver)) {
            receiver.fill(message, bits);
            receiver.waiter().serveUnseated();
            return Offer.ACCEPTED;
        }
        return offerUnderLock(message, bits);
    }

    @Override
    public Offer joinLine(Place sender) {
        return buffer == null && trySeat(sender, sender.waiter()) ? Offer.ACCEPTED : join(sender);
    }

    @Override
    public boolean displaceOldest() {
        boolean displaced = buffer != null && buffer.head.tryDisplace();
        if (displaced) {
            DROPPED.getAndAdd(this, 1L);
        }
        return displaced;
    }

    @Override
    public void refuse(Object message, Offer offer) {
        if (offer == Offer.CLOSED) {
            throw closedToSenders();
        }
        if (policy == OverflowPolicy.THROW) {
            throw new QueueCapacityExceededException(this + " is full");
        }
        DROPPED.getAndAdd(this, 1L);
    }

    ChannelClosedException closedToSenders() {
        return Objects.requireNonNull(closing()).toException(this);
    }

    // Receiving

    /** Where the oldest message is, unless the buffer has moved on or there is none. */
    public @Nullable Segment head() {
        return buffer == null ? null : buffer.head;
    }

    /** Takes the oldest message if it is in the {@link #head}, or a seated sender's. */
    public @Nullable T pollQuickly() {
        if (buffer == null) {
            if (!(seated() instanceof Place sender && tryUnseat(sender))) {
                return null;
            }
            Object object = sender.item;
            long bits = sender.bits;
            sender.waiter().serveUnseated();
            return message(object, bits);
        }
        Segment head = buffer.head;
        long sequence = head.tryTake();
        if (sequence == Segment.NONE) {
            return null;
        }
        Object object = head.objectAt(sequence);
        return message(object, finishTaking(head, sequence));
    }

    /** Ends a receive from the {@link #head}, and gives the message's bits. */
    public long finishTaking(Segment head, long sequence) {
        long bits = head.bitsAt(sequence);
        head.free(sequence);
        if ((gate & SENDERS) != 0) {
            lockAndSettle();
        }
        return bits;
    }

    /** Takes the oldest message, wherever it is. */
    public @Nullable T poll() {
        T message = pollQuickly();
        if (message != null || (buffer == null ? seated() == null : (gate & SENDERS) == 0 && buffer.isEmpty())) {
            return message;
        }
        return messageIn(takeUnderLock());
    }

    /** For a receiver that stands in no other line. False if it got a message, or the channel has ended. */
    boolean takeOrJoin(Receipt receiver) {
        if (buffer == null && trySeat(receiver, receiver.waiter())) {
            return true;
        }
        if (seated() instanceof Place sender && tryUnseat(sender)) {
            receiver.fill(sender.item, sender.bits);
            sender.waiter().serveUnseated();
            return false;
        }
        return takeOrJoinUnderLock(receiver);
    }

    public long dropped() {
        return dropped;
    }

    @Override
    public OverflowPolicy policy() {
        return policy;
    }

    @Override
    public Duration backoffTime() {
        return config.backoffTime();
    }

    @Override
    public String toString() {
        return "the channel (" + config + ")";
    }
}
