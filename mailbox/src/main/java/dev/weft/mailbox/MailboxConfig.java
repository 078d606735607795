package dev.weft.mailbox;

import dev.weft.channel.Channels.OverflowPolicy;
import java.time.Duration;
import java.util.Objects;

/** The immutable description of a mailbox. Its capacity is exact, and counts neither signals nor replies. */
public final class MailboxConfig {
    private static final int UNBOUNDED = -1;
    private static final int LARGEST_RING = 1 << 30;
    private static final Duration BACKOFF_TIME = Duration.ofSeconds(1);
    private static final int MAX_DEFERRED = 65_536;
    private static final MailboxConfig DEFAULT = new MailboxConfig(UNBOUNDED, OverflowPolicy.THROW);

    private final int size;
    private final OverflowPolicy policy;
    private final boolean ring;
    private final Duration backoffTime;
    private final int maxDeferred;

    /**
     * A mailbox that takes memory in step with what it holds.
     *
     * @param size the capacity, or -1 for no bound
     * @throws IllegalArgumentException if the size is 0 or below -1
     */
    public MailboxConfig(int size, OverflowPolicy policy) {
        this(size, policy, false, BACKOFF_TIME, MAX_DEFERRED);
    }

    private MailboxConfig(int size, OverflowPolicy policy, boolean ring, Duration backoffTime, int maxDeferred) {
        if (ring && (size < 1 || size > LARGEST_RING)) {
            throw new IllegalArgumentException(
                    "the size of a ring mailbox must be from 1 to " + LARGEST_RING + ", but is " + size);
        }
        if (size < 1 && size != UNBOUNDED) {
            throw new IllegalArgumentException(
                    "the size of a mailbox must be positive, or -1 for unbounded, but is " + size);
        }
        if (backoffTime.isNegative()) {
            throw new IllegalArgumentException("backoffTime must not be negative, but is " + backoffTime);
        }
        if (maxDeferred < 0) {
            throw new IllegalArgumentException("maxDeferred must not be negative, but is " + maxDeferred);
        }
        this.size = size;
        this.policy = Objects.requireNonNull(policy, "the overflow policy of a mailbox must not be null");
        this.ring = ring;
        this.backoffTime = backoffTime;
        this.maxDeferred = maxDeferred;
    }

    /** The mailbox of an actor that chooses none. */
    public static MailboxConfig unbounded() {
        return DEFAULT;
    }

    /**
     * A mailbox that is allocated whole at the start, and allocates nothing for a message.
     *
     * @throws IllegalArgumentException if the size is not from 1 to 2<sup>30</sup>
     */
    public static MailboxConfig ring(int size, OverflowPolicy policy) {
        return new MailboxConfig(size, policy, true, BACKOFF_TIME, MAX_DEFERRED);
    }

    /** The capacity, or -1 for no bound. */
    public int size() {
        return size;
    }

    public OverflowPolicy policy() {
        return policy;
    }

    public boolean isRing() {
        return ring;
    }

    /** How long a sender retries under {@code BACKOFF}. The default is one second. */
    public Duration backoffTime() {
        return backoffTime;
    }

    /**
     * Under {@code BLOCK} and {@code BACKOFF}, how many messages from senders that never wait (timers, {@code post}
     * and {@code askAsync}) may stand in line for room. Further ones are dead letters. The default is 65,536.
     */
    public int maxDeferred() {
        return maxDeferred;
    }

    /**
     * A copy with another {@link #backoffTime()}.
     *
     * @throws IllegalArgumentException if it is negative
     */
    public MailboxConfig withBackoffTime(Duration backoffTime) {
        return new MailboxConfig(size, policy, ring, backoffTime, maxDeferred);
    }

    /**
     * A copy with another {@link #maxDeferred()}.
     *
     * @throws IllegalArgumentException if it is negative
     */
    public MailboxConfig withMaxDeferred(int maxDeferred) {
        return new MailboxConfig(size, policy, ring, backoffTime, maxDeferred);
    }

    @Override
    public String toString() {
        return size == UNBOUNDED ? "unbounded" : (ring ? "ring of " : "capacity ") + size + ", " + policy;
    }
}
