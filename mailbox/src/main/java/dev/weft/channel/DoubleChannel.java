package dev.weft.channel;

import dev.weft.channel.internal.Codec;
import dev.weft.channel.internal.Segment;
import dev.weft.fiber.internal.Task;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A channel of {@code double}s. The methods that are declared here never box. */
public final class DoubleChannel extends Channel<Double> {
    private static final Codec<Double> CODEC =
            new Codec<>(message -> Double.doubleToRawLongBits(message), bits -> Double.longBitsToDouble(bits));

    DoubleChannel(ChannelConfig config) {
        super(config, CODEC);
    }

    /** As {@link #send(Object)}. */
    public void send(double message) throws InterruptedException {
        send(Segment.BITS, Double.doubleToRawLongBits(message), Task.NEVER);
    }

    /** As {@link #send(Object, long, TimeUnit)}. */
    public boolean send(double message, long timeout, TimeUnit unit) throws InterruptedException {
        return send(Segment.BITS, Double.doubleToRawLongBits(message), unit.toNanos(timeout));
    }

    /** As {@link #send(Object, long, TimeUnit)}. */
    public boolean send(double message, Duration timeout) throws InterruptedException {
        return send(Segment.BITS, Double.doubleToRawLongBits(message), TimeUnit.NANOSECONDS.convert(timeout));
    }

    /** As {@link #trySend(Object)}. */
    public boolean trySend(double message) {
        return trySend(Segment.BITS, Double.doubleToRawLongBits(message));
    }

    /**
     * Waits for the next message.
     *
     * @throws ChannelClosedException once the channel is closed and has given its last
     */
    public double receiveDouble() throws InterruptedException {
        return Double.longBitsToDouble(receiveBits());
    }

    /** As {@link #receiveDouble()}, but no longer than the timeout. */
    public double receiveDouble(long timeout, TimeUnit unit) throws InterruptedException, TimeoutException {
        return Double.longBitsToDouble(receiveBits(unit.toNanos(timeout)));
    }

    /** As {@link #receiveDouble()}, but no longer than the timeout. */
    public double receiveDouble(Duration timeout) throws InterruptedException, TimeoutException {
        return receiveDouble(TimeUnit.NANOSECONDS.convert(timeout), TimeUnit.NANOSECONDS);
    }
}
