package dev.weft.channel;

import dev.weft.channel.internal.Codec;
import dev.weft.channel.internal.Segment;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A channel of {@code long}s. The methods that are declared here never box. */
public final class LongChannel extends Channel<Long> {
    private static final Codec<Long> CODEC = new Codec<>(message -> message, bits -> bits);

    LongChannel(ChannelConfig config) {
        super(config, CODEC);
    }

    /** As {@link #send(Object)}. */
    public void send(long message) throws InterruptedException {
        send(Segment.BITS, message, Task.NEVER);
    }

    /** As {@link #send(Object, long, TimeUnit)}. */
    public boolean send(long message, long timeout, TimeUnit unit) throws InterruptedException {
        return send(Segment.BITS, message, unit.toNanos(timeout));
    }

    /** As {@link #send(Object, long, TimeUnit)}. */
    public boolean send(long message, Duration timeout) throws InterruptedException {
        return send(Segment.BITS, message, TimeUnit.NANOSECONDS.convert(timeout));
    }

    /** As {@link #trySend(Object)}. */
    public boolean trySend(long message) {
        return trySend(Segment.BITS, message);
    }

    /**
     * Waits for the next message.
     *
     * @throws ChannelClosedException once the channel is closed and has given its last
     */
    public long receiveLong() throws InterruptedException {
        return receiveBits();
    }

    /** As {@link #receiveLong()}, but no longer than the timeout. */
    public long receiveLong(long timeout, TimeUnit unit) throws InterruptedException, TimeoutException {
        return receiveBits(unit.toNanos(timeout));
    }

    /** As {@link #receiveLong()}, but no longer than the timeout. */
    public long receiveLong(Duration timeout) throws InterruptedException, TimeoutException {
        return receiveLong(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    }
}
