package dev.weft.channel;

import dev.weft.channel.Channels.OverflowPolicy;
import java.time.Duration;
import java.util.Objects;

/** The immutable description of a channel. By default any number of strands may send to it and receive from it. */
public final class ChannelConfig {
    private static final int UNBOUNDED = -1;
    private static final int LARGEST = 1 << 30;

    private final int size;
    private final OverflowPolicy policy;
    private final boolean singleProducer;
    private final boolean singleConsumer;
    private final Duration backoffTime;

    /**
     * A channel of this size and policy.
     *
     * @param size the exact capacity, which is allocated at once; 0 for a rendezvous, or -1 for no bound
     * @throws IllegalArgumentException if the size is below -1 or above 2<sup>30</sup>
     */
    public ChannelConfig(int size, OverflowPolicy policy) {
        this(size, policy, false, false, Duration.ofSeconds(1));
    }

    private ChannelConfig(
            int size, OverflowPolicy policy, boolean singleProducer, boolean singleConsumer, Duration backoffTime) {
        if (size < UNBOUNDED || size > LARGEST) {
            throw new IllegalArgumentException("the size of a channel must be from 1 to " + LARGEST
                    + ", 0 for a rendezvous or -1 for unbounded, but is " + size);
        }
        if (backoffTime.isNegative()) {
            throw new IllegalArgumentException("backoffTime must not be negative, but is " + backoffTime);
        }
        this.size = size;
        this.policy = Objects.requireNonNull(policy, "the overflow policy of a channel must not be null");
        this.singleProducer = singleProducer;
        this.singleConsumer = singleConsumer;
        this.backoffTime = backoffTime;
    }

    /** A promise that no two strands send at once. Nothing checks it, and breaking it loses messages. */
    public ChannelConfig withSingleProducer(boolean single) {
        return new ChannelConfig(size, policy, single, singleConsumer, backoffTime);
    }

    /** A promise that no two strands receive at once. It is checked when they wait. */
    public ChannelConfig withSingleConsumer(boolean single) {
        return new ChannelConfig(size, policy, singleProducer, single, backoffTime);
    }

    /**
     * How long a sender retries under {@code BACKOFF}. The default is one second.
     *
     * @throws IllegalArgumentException if it is negative
     */
    public ChannelConfig withBackoffTime(Duration time) {
        return new ChannelConfig(size, policy, singleProducer, singleConsumer, time);
    }

    /** The capacity: 0 for a rendezvous, or -1 for no bound. */
    public int size() {
        return size;
    }

    public OverflowPolicy policy() {
        return policy;
    }

    public boolean isSingleProducer() {
        return singleProducer;
    }

    public boolean isSingleConsumer() {
        return singleConsumer;
    }

    public Duration backoffTime() {
        return backoffTime;
    }

    @Override
    public String toString() {
        return size == UNBOUNDED ? "unbounded" : (size == 0 ? "rendezvous" : "capacity " + size) + ", " + policy;
    }
}
