package dev.weft.channel.internal;

import dev.weft.channel.ChannelConfig;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.SubscriberPort;
import dev.weft.fiber.Suspendable;
import dev.weft.mailbox.internal.Offer;
import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A channel that a publisher fills. It asks for as many items as it has room for, and for more as half are received. */
public final class Subscribed<T> extends Source<T> implements SubscriberPort<T> {
    private final Conduit<T> conduit;
    private final Source<T> items;
    private final int batch;
    private final AtomicReference<Flow.@Nullable Subscription> subscription = new AtomicReference<>();

    /** Room that the publisher has not been told of. */
    private final AtomicLong room;

    /** Calls of the subscription must not overlap. Whoever raises this from zero makes them for all. */
    private final AtomicInteger callsOwed = new AtomicInteger();

    /** The subscription has ended or been cancelled. */
    private volatile boolean over;

    public Subscribed(int bufferSize) {
        if (bufferSize < 1) {
            throw new IllegalArgumentException("the buffer of a subscriber must be positive, but is " + bufferSize);
        }
        conduit = new Conduit<>(new ChannelConfig(bufferSize, OverflowPolicy.THROW), null);
        items = new ChannelSource<>(conduit);
        batch = (bufferSize + 1) / 2;
        room = new AtomicLong(bufferSize);
    }

    @Override
    public void onSubscribe(Flow.Subscription offered) {
        if (subscription.compareAndSet(null, Objects.requireNonNull(offered, "subscription"))) {
            tellPublisher();
        } else {
            offered.cancel();
        }
    }

    /** Marked so that the weaver takes any subscriber's {@code onNext} in this module as one that may wait. */
    @Override
    @Suspendable
    public void onNext(T item) {
        conduit.checkNotNull(item);
        if (conduit.offer(item, 0) == Offer.FULL) {
            conduit.close(Ending.by(new IllegalStateException("the publisher sent more than was requested")));
            tellPublisher();
        }
    }

    @Override
    @Suspendable
    public void onError(Throwable cause) {
        Ending ending = Ending.by(cause);
        over = true;
        conduit.close(ending);
    }

    @Override
    @Suspendable
    public void onComplete() {
        over = true;
        conduit.close(Ending.NORMAL);
    }

    @Override
    protected @Nullable T poll(Attempt attempt) throws InterruptedException {
        T item = items.poll(attempt);
        if (item != null && room.incrementAndGet() >= batch) {
            tellPublisher();
        }
        return item;
    }

    private void tellPublisher() {
        Flow.Subscription publisher = subscription.get();
        if (publisher == null || callsOwed.getAndIncrement() > 0) {
            return;
        }
        do {
            if (!over && conduit.closing() != null) {
                over = true;
                publisher.cancel();
            } else if (!over && room.get() > 0) {
                publisher.request(room.getAndSet(0));
            }
        } while (callsOwed.decrementAndGet() > 0);
    }

    @Override
    protected @Nullable Ending ending() {
        return conduit.ending();
    }

    @Override
    public void close() {
        conduit.close(Ending.NORMAL);
        tellPublisher();
    }

    @Override
    public String toString() {
        return "a subscriber's port";
    }
}
