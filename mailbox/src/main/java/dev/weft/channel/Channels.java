package dev.weft.channel;

/** The vocabulary of bounded queues. */
public final class Channels {
    private Channels() {}

    /** What a {@code send} to a full mailbox does. */
    public enum OverflowPolicy {
        /**
         * The message is a dead letter and the sender goes on. The owner's next receive throws
         * {@link QueueCapacityExceededException}, once, so that its supervisor sees the overload.
         */
        THROW,
        /** The message is a dead letter. */
        DROP,
        /** The sender waits for room. Waiting senders are served in order. */
        BLOCK,
        /** The sender retries with growing pauses for a bounded time, then gets {@link QueueCapacityExceededException}. */
        BACKOFF,
        /** The oldest message becomes a dead letter, and the new one takes its room. */
        DISPLACE
    }
}
