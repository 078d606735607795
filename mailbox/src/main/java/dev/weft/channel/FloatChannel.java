package dev.weft.channel;

import dev.weft.channel.internal.Codec;
import dev.weft.channel.internal.Segment;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A channel of {@code float}s. The methods that are declared here never box. */
public final class FloatChannel extends Channel<Float> {
    private static final Codec<Float> CODEC =
            new Codec<>(message -> Float.floatToRawIntBits(message), bits -> Float.intBitsToFloat((int) bits));

    FloatChannel(ChannelConfig config) {
        super(config, CODEC);
    }

    /** As {@link #send(Object)}. */
    public void send(float message) throws InterruptedException {
        send(Segment.BITS, Float.floatToRawIntBits(message), Task.NEVER);
    }

    /** As {@link #send(Object, long, TimeUnit)}. */
    public boolean send(float message, long timeout, TimeUnit unit) throws InterruptedException {
        return send(Segment.BITS, Float.floatToRawIntBits(message), unit.toNanos(timeout));
    }

    /** As {@link #send(Object, long, TimeUnit)}. */
    public boolean send(float message, Duration timeout) throws InterruptedException {
        return send(Segment.BITS, Float.floatToRawIntBits(message), TimeUnit.NANOSECONDS.convert(timeout));
    }

    /** As {@link #trySend(Object)}. */
    public boolean trySend(float message) {
        return trySend(Segment.BITS, Float.floatToRawIntBits(message));
    }

    /**
     * Waits for the next message.
     *
     * @throws ChannelClosedException once the channel is closed and has given its last
     */
    public float receiveFloat() throws InterruptedException {
        return Float.intBitsToFloat((int) receiveBits());
    }

    /** As {@link #receiveFloat()}, but no longer than the timeout. */
    public float receiveFloat(long timeout, TimeUnit unit) throws InterruptedException, TimeoutException {
        return Float.intBitsToFloat((int) receiveBits(unit.toNanos(timeout)));
    }

    /** As {@link #receiveFloat()}, but no longer than the timeout. */
    public float receiveFloat(Duration timeout) throws InterruptedException, TimeoutException {
        return receiveFloat(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    }
}
