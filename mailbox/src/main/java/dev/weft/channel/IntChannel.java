package dev.weft.channel;

import dev.weft.channel.internal.Codec;
import dev.weft.channel.internal.Segment;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A channel of {@code int}s. The methods that are declared here never box. */
public final class IntChannel extends Channel<Integer> {
    private static final Codec<Integer> CODEC = new Codec<>(message -> message, bits -> (int) bits);

    IntChannel(ChannelConfig config) {
        super(config, CODEC);
    }

    /** As {@link #send(Object)}. */
    public void send(int message) throws InterruptedException {
        send(Segment.BITS, message, Task.NEVER);
    }

    /** As {@link #send(Object, long, TimeUnit)}. */
    public boolean send(int message, long timeout, TimeUnit unit) throws InterruptedException {
        return send(Segment.BITS, message, unit.toNanos(timeout));
    }

    /** As {@link #send(Object, long, TimeUnit)}. */
    public boolean send(int message, Duration timeout) throws InterruptedException {
        return send(Segment.BITS, message, TimeUnit.NANOSECONDS.convert(timeout));
    }

    /** As {@link #trySend(Object)}. */
    public boolean trySend(int message) {
        return trySend(Segment.BITS, message);
    }

    /**
     * Waits for the next message.
     *
     * @throws ChannelClosedException once the channel is closed and has given its last
     */
    public int receiveInt() throws InterruptedException {
        return (int) receiveBits();
    }

    /** As {@link #receiveInt()}, but no longer than the timeout. */
    public int receiveInt(long timeout, TimeUnit unit) throws InterruptedException, TimeoutException {
        return (int) receiveBits(unit.toNanos(timeout));
    }

    /** As {@link #receiveInt()}, but no longer than the timeout. */
    public int receiveInt(Duration timeout) throws InterruptedException, TimeoutException {
        return receiveInt(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    }
}
