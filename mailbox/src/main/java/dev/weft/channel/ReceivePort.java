package dev.weft.channel;

import dev.weft.channel.internal.Source;
import dev.weft.fiber.Suspendable;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The receiving side of a channel, perhaps behind transforms. Safe to share between threads, unless it
 * {@linkplain Channels keeps state} or its channel was promised a single consumer.
 */
public sealed interface ReceivePort<T> extends AutoCloseable permits Channel, Source, TickerPort, SubscriberPort {
    /**
     * Waits for the next message.
     *
     * @return null once the port is closed and has given its last message
     * @throws ChannelClosedException in place of that null, if it was closed with a cause
     */
    @Suspendable
    @Nullable
    T receive() throws InterruptedException;

    /** As {@link #receive()}, but also gives null after the timeout. */
    @Suspendable
    @Nullable
    T receive(long timeout, TimeUnit unit) throws InterruptedException;

    /** As {@link #receive()}, but also gives null after the timeout. */
    default @Nullable T receive(Duration timeout) throws InterruptedException {
        return receive(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    }

    /** As {@link #receive()}, but also gives null if no message is there. */
    @Suspendable
    @Nullable
    T tryReceive();

    /** Whether no message will ever come again: the port is closed, and all that it held has been received. */
    boolean isClosed();

    /** Closes the channels that this port reads, as {@link SendPort#close()} does. */
    @Override
    void close();
}
