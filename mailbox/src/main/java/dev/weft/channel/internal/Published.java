package dev.weft.channel.internal;

import dev.weft.channel.Channel;
import dev.weft.channel.ChannelClosedException;
import dev.weft.channel.Channels;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.Select;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.KilledError;
import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A port as a publisher. */
public record Published<T>(Source<T> source, Scheduler scheduler) implements Flow.Publisher<T> {
    @Override
    public void subscribe(Flow.Subscriber<? super T> subscriber) {
        Pump<T> pump = new Pump<>(source, Objects.requireNonNull(subscriber, "the subscriber must not be null"));
        try {
            Fiber.start(scheduler, "publisher", pump::run);
        } catch (IllegalStateException closed) {
            subscriber.onSubscribe(pump);
            subscriber.onError(closed);
        }
    }

    /** One subscription. All its signals come from its own fiber, which keeps them in order and off its caller's stack. */
    private static final class Pump<T> implements Flow.Subscription {
        private final Source<T> source;
        private final AtomicLong demand = new AtomicLong();

        /** Rung for new demand. Closed by cancelling, and with a cause by a bad request. */
        private final Channel<Boolean> bell = Channels.newChannel(1, OverflowPolicy.DROP);

        private Flow.@Nullable Subscriber<? super T> subscriber;
        private boolean cancelled;

        Pump(Source<T> source, Flow.Subscriber<? super T> subscriber) {
            this.source = source;
            this.subscriber = subscriber;
        }

        @Override
        public void request(long count) {
            if (count <= 0) {
                bell.close(new IllegalArgumentException("rule 3.9: a request must be positive, but is " + count));
            } else if (demand.getAndAccumulate(count, (a, b) -> a + b < 0 ? Long.MAX_VALUE : a + b) == 0) {
                bell.trySend(true);
            }
        }

        @Override
        public void cancel() {
            bell.close();
        }

        void run() {
            Flow.Subscriber<? super T> target = Objects.requireNonNull(subscriber);
            subscriber = null; // whoever keeps the subscription must not keep the subscriber
            target.onSubscribe(this);
            while (true) {
                T message;
                try {
                    message = next();
                } catch (ChannelClosedException closed) {
                    target.onError(Objects.requireNonNullElse(closed.getCause(), closed));
                    return;
                } catch (InterruptedException | RuntimeException | KilledError failed) {
                    target.onError(failed);
                    return;
                }
                if (message == null) {
                    break;
                }
                demand.decrementAndGet();
                target.onNext(message);
            }
            if (!cancelled) {
                target.onComplete();
            }
        }

        /** Null once the source has ended or the subscription is cancelled. */
        @SuppressWarnings("NullAway") // which takes the handlers for ones that give no null
        private @Nullable T next() throws InterruptedException {
            while (!cancelled) {
                Ending ending = source.ending();
                if (ending != null) {
                    ending.throwIfFailed(source);
                    return null;
                }
                if (demand.get() == 0) {
                    heard(bell.receive());
                    continue;
                }
                T message = Select.<@Nullable T>byPriority(
                        Select.receive(bell, this::heard), Select.receive(source, received -> received));
                if (message != null) {
                    return message;
                }
            }
            return null;
        }

        private @Nullable T heard(@Nullable Boolean ring) {
            cancelled = ring == null;
            return null;
        }
    }
}
