package dev.weft.channel;

import dev.weft.channel.internal.Subscribed;
import java.util.concurrent.Flow;

/**
 * A subscriber whose items are received as messages. Completion closes it, and an error closes it with that cause. Safe
 * to share between threads. Its methods as a subscriber never wait for room.
 */
public sealed interface SubscriberPort<T> extends ReceivePort<T>, Flow.Subscriber<T> permits Subscribed {
    /** Cancels the subscription. What has arrived stays readable, and what is on its way is dropped. */
    @Override
    void close();
}
