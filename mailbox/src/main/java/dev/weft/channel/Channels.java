package dev.weft.channel;

import dev.weft.channel.internal.ChannelSink;
import dev.weft.channel.internal.ChannelSource;
import dev.weft.channel.internal.Merged;
import dev.weft.channel.internal.Published;
import dev.weft.channel.internal.Sink;
import dev.weft.channel.internal.SinkStages;
import dev.weft.channel.internal.Source;
import dev.weft.channel.internal.SourceStages;
import dev.weft.channel.internal.Subscribed;
import dev.weft.channel.internal.Ticker;
import dev.weft.channel.internal.Zipped;
import dev.weft.fiber.Scheduler;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Flow;

/**
 * Makes channels, and ports that transform them. None of these methods waits.
 *
 * <p>A transform starts no strand: its function runs in whoever sends or receives, may wait, and must not give null. If it
 * throws, the caller gets the exception and that message is spent. The ports that keep state between messages serve one
 * strand at a time, and throw {@link IllegalStateException} at a second: tickers, {@code reduce}, {@code reduceSend},
 * {@code flatMap}, {@code take} and {@code zip}.
 */
public final class Channels {
    private Channels() {}

    /** What a {@code send} to a full mailbox or channel does. */
    public enum OverflowPolicy {
        /**
         * A channel's sender gets {@link QueueCapacityExceededException}. A mailbox's goes on and the message is a dead
         * letter; the owner's next receive throws that exception, once, so that its supervisor sees the overload.
         */
        THROW,
        /** The message is a dead letter, or in a channel is {@linkplain Channel#dropped counted}. */
        DROP,
        /** The sender waits for room. Waiting senders are served in order. */
        BLOCK,
        /** The sender retries with growing pauses for a bounded time, then gets {@link QueueCapacityExceededException}. */
        BACKOFF,
        /** The oldest message is given up as under {@code DROP}, and the new one takes its room. A rendezvous drops the new. */
        DISPLACE
    }

    /** A channel under {@code BLOCK}. The size is as for {@link ChannelConfig#ChannelConfig(int, OverflowPolicy)}. */
    public static <T> Channel<T> newChannel(int size) {
        return newChannel(size, OverflowPolicy.BLOCK);
    }

    /** As {@link #newChannel(int)}, under this policy. */
    public static <T> Channel<T> newChannel(int size, OverflowPolicy policy) {
        return newChannel(new ChannelConfig(size, policy));
    }

    /** With the promises of {@link ChannelConfig#withSingleProducer} and {@link ChannelConfig#withSingleConsumer}. */
    public static <T> Channel<T> newChannel(
            int size, OverflowPolicy policy, boolean singleProducer, boolean singleConsumer) {
        return newChannel(config(size, policy, singleProducer, singleConsumer));
    }

    /** An open, empty channel. */
    public static <T> Channel<T> newChannel(ChannelConfig config) {
        return new Channel<>(config, null);
    }

    /** As {@link #newChannel(int)}. */
    public static IntChannel newIntChannel(int size) {
        return newIntChannel(size, OverflowPolicy.BLOCK);
    }

    /** As {@link #newChannel(int, OverflowPolicy)}. */
    public static IntChannel newIntChannel(int size, OverflowPolicy policy) {
        return newIntChannel(new ChannelConfig(size, policy));
    }

    /** As {@link #newChannel(int, OverflowPolicy, boolean, boolean)}. */
    public static IntChannel newIntChannel(
            int size, OverflowPolicy policy, boolean singleProducer, boolean singleConsumer) {
        return newIntChannel(config(size, policy, singleProducer, singleConsumer));
    }

    /** As {@link #newChannel(ChannelConfig)}. */
    public static IntChannel newIntChannel(ChannelConfig config) {
        return new IntChannel(config);
    }

    /** As {@link #newChannel(int)}. */
    public static LongChannel newLongChannel(int size) {
        return newLongChannel(size, OverflowPolicy.BLOCK);
    }

    /** As {@link #newChannel(int, OverflowPolicy)}. */
    public static LongChannel newLongChannel(int size, OverflowPolicy policy) {
        return newLongChannel(new ChannelConfig(size, policy));
    }

    /** As {@link #newChannel(int, OverflowPolicy, boolean, boolean)}. */
    public static LongChannel newLongChannel(
            int size, OverflowPolicy policy, boolean singleProducer, boolean singleConsumer) {
        return newLongChannel(config(size, policy, singleProducer, singleConsumer));
    }

    /** As {@link #newChannel(ChannelConfig)}. */
    public static LongChannel newLongChannel(ChannelConfig config) {
        return new LongChannel(config);
    }

    /** As {@link #newChannel(int)}. */
    public static FloatChannel newFloatChannel(int size) {
        return newFloatChannel(size, OverflowPolicy.BLOCK);
    }

    /** As {@link #newChannel(int, OverflowPolicy)}. */
    public static FloatChannel newFloatChannel(int size, OverflowPolicy policy) {
        return newFloatChannel(new ChannelConfig(size, policy));
    }

    /** As {@link #newChannel(int, OverflowPolicy, boolean, boolean)}. */
    public static FloatChannel newFloatChannel(
            int size, OverflowPolicy policy, boolean singleProducer, boolean singleConsumer) {
        return newFloatChannel(config(size, policy, singleProducer, singleConsumer));
    }

    /** As {@link #newChannel(ChannelConfig)}. */
    public static FloatChannel newFloatChannel(ChannelConfig config) {
        return new FloatChannel(config);
    }

    /** As {@link #newChannel(int)}. */
    public static DoubleChannel newDoubleChannel(int size) {
        return newDoubleChannel(size, OverflowPolicy.BLOCK);
    }

    /** As {@link #newChannel(int, OverflowPolicy)}. */
    public static DoubleChannel newDoubleChannel(int size, OverflowPolicy policy) {
        return newDoubleChannel(new ChannelConfig(size, policy));
    }

    /** As {@link #newChannel(int, OverflowPolicy, boolean, boolean)}. */
    public static DoubleChannel newDoubleChannel(
            int size, OverflowPolicy policy, boolean singleProducer, boolean singleConsumer) {
        return newDoubleChannel(config(size, policy, singleProducer, singleConsumer));
    }

    /** As {@link #newChannel(ChannelConfig)}. */
    public static DoubleChannel newDoubleChannel(ChannelConfig config) {
        return new DoubleChannel(config);
    }

    private static ChannelConfig config(int size, OverflowPolicy policy, boolean oneProducer, boolean oneConsumer) {
        return new ChannelConfig(size, policy).withSingleProducer(oneProducer).withSingleConsumer(oneConsumer);
    }

    /**
     * A further reader of a bounded {@code DISPLACE} channel, which takes nothing out of it and holds up no sender. It
     * starts at the oldest message that the channel holds.
     *
     * @throws IllegalArgumentException for any other channel
     */
    public static <T> TickerPort<T> newTickerConsumerFor(Channel<T> channel) {
        return new Ticker<>(channel.conduit);
    }

    // The receiving side

    /** Gives the function of each message. */
    public static <T, R> ReceivePort<R> map(ReceivePort<T> port, Transform<? super T, ? extends R> function) {
        return new SourceStages.Mapped<>(sourceOf(port), function);
    }

    /** Gives the messages that pass the test. The others are spent. */
    public static <T> ReceivePort<T> filter(ReceivePort<T> port, Transform.Test<? super T> test) {
        return new SourceStages.Filtered<>(sourceOf(port), test);
    }

    /** Gives, for each message, all that the function makes of it, one at a time. */
    public static <T, R> ReceivePort<R> flatMap(
            ReceivePort<T> port, Transform<? super T, ? extends Iterable<? extends R>> function) {
        return new SourceStages.Flattened<>(sourceOf(port), function);
    }

    /** Gives, for each message, the running result: the function of the result so far and that message. */
    public static <T, R> ReceivePort<R> reduce(
            ReceivePort<T> port, Transform.OfTwo<? super R, ? super T, ? extends R> function, R initial) {
        return new SourceStages.Reduced<>(sourceOf(port), function, initial);
    }

    /**
     * Gives the next {@code count} messages and then ends. The rest stay in the port, which stays open.
     *
     * @throws IllegalArgumentException if the count is negative
     */
    public static <T> ReceivePort<T> take(ReceivePort<T> port, long count) {
        return new SourceStages.Taken<>(sourceOf(port), count);
    }

    /** Pairs the messages of two ports in order, and ends with either. A message that then has no partner is spent. */
    public static <A, B, R> ReceivePort<R> zip(
            ReceivePort<A> first, ReceivePort<B> second, Transform.OfTwo<? super A, ? super B, ? extends R> function) {
        return new Zipped<>(sourceOf(first), sourceOf(second), function);
    }

    /** Gives the messages of all the ports, which take turns. It ends when all have, or when one does with a cause. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> ReceivePort<T> merge(ReceivePort<? extends T>... ports) {
        return merge(List.of(ports));
    }

    /** As {@link #merge(ReceivePort[])}. */
    public static <T> ReceivePort<T> merge(List<? extends ReceivePort<? extends T>> ports) {
        return new Merged<>(
                ports.stream().<Source<? extends T>>map(Channels::sourceOf).toList());
    }

    // The sending side

    /** Sends the function of each message. */
    public static <T, R> SendPort<T> mapSend(SendPort<R> port, Transform<? super T, ? extends R> function) {
        return new SinkStages.Mapped<>(sinkOf(port), function);
    }

    /** A message that fails the test counts as sent. */
    public static <T> SendPort<T> filterSend(SendPort<T> port, Transform.Test<? super T> test) {
        return new SinkStages.Filtered<>(sinkOf(port), test);
    }

    /**
     * Sends all that the function makes of a message. The first decides a {@code trySend}, a timeout or a select; the rest
     * then follow as by a plain {@code send}, so they may wait.
     */
    public static <T, R> SendPort<T> flatMapSend(
            SendPort<R> port, Transform<? super T, ? extends Iterable<? extends R>> function) {
        return new SinkStages.Flattened<>(sinkOf(port), function);
    }

    /** Sends, for each message, the running result. A message that is not sent leaves that result as it was. */
    public static <T, R> SendPort<T> reduceSend(
            SendPort<R> port, Transform.OfTwo<? super R, ? super T, ? extends R> function, R initial) {
        return new SinkStages.Reduced<>(sinkOf(port), function, initial);
    }

    // Flow

    /**
     * Publishes a port's messages. Each subscriber is served by a fiber of the scheduler, which receives a message only
     * when there is demand for it; so it loses none to a cancellation. Several subscribers share the messages.
     */
    public static <T> Flow.Publisher<T> newPublisher(ReceivePort<T> port, Scheduler scheduler) {
        return new Published<>(sourceOf(port), Objects.requireNonNull(scheduler, "the scheduler must not be null"));
    }

    /**
     * A subscriber that is at most {@code bufferSize} items ahead of its receivers.
     *
     * @throws IllegalArgumentException if that is not positive
     */
    public static <T> SubscriberPort<T> newSubscriber(int bufferSize) {
        return new Subscribed<>(bufferSize);
    }

    static <T> Source<T> sourceOf(ReceivePort<T> port) {
        Objects.requireNonNull(port, "the port must not be null");
        return port instanceof Channel<T> channel ? new ChannelSource<>(channel.conduit) : (Source<T>) port;
    }

    static <T> Sink<T> sinkOf(SendPort<T> port) {
        Objects.requireNonNull(port, "the port must not be null");
        return port instanceof Channel<T> channel ? new ChannelSink<>(channel.conduit) : (Sink<T>) port;
    }
}
