package dev.weft.channel;

import dev.weft.channel.internal.Sink;
import dev.weft.fiber.Suspendable;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * The sending side of a channel, perhaps behind transforms. No message may be null. Safe to share between threads,
 * unless it {@linkplain Channels keeps state} or its channel was promised a single producer.
 */
public sealed interface SendPort<T> extends AutoCloseable permits Channel, Sink {
    /**
     * Sends a message. If the channel is full, its {@linkplain Channels.OverflowPolicy policy} applies.
     *
     * @throws ChannelClosedException if the channel is closed, or closes during the wait; the message is not sent
     * @throws QueueCapacityExceededException under {@code THROW}, or when {@code BACKOFF} gives up
     */
    @Suspendable
    void send(T message) throws InterruptedException;

    /** As {@link #send(Object)}, but gives false, having sent nothing, if it would wait past the timeout. */
    @Suspendable
    boolean send(T message, long timeout, TimeUnit unit) throws InterruptedException;

    /** As {@link #send(Object, long, TimeUnit)}. */
    default boolean send(T message, Duration timeout) throws InterruptedException {
        return send(message, TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    }

    /** Sends a message if that takes no wait for room. False if the channel is full or closed; nothing is counted. */
    @Suspendable
    boolean trySend(T message);

    /** Closes the channel. What it holds stays readable, and all who wait on it are woken. Only the first call counts. */
    @Override
    void close();

    /** As {@link #close()}, but after the last message receivers get a {@link ChannelClosedException} with the cause. */
    void close(Throwable cause);
}
