package dev.weft.behavior;

import dev.weft.actor.ActorRef;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The client side of an {@link EventSource}, which is safe to share between threads. Its requests queue with the events, so a
 * subscriber gets those that are published after its {@code subscribe} returns and before its {@code unsubscribe}.
 *
 * <p>Those two never wait, since the source may itself be waiting for room in the caller's mailbox. Their futures
 * complete when the source has made the change, and fail as that of {@link ActorRef#askAsync} does, with no timeout.
 *
 * @param <E> the type of the events
 */
public record Topic<E>(ActorRef<EventSource.Message<E>> source) {
    private static final Duration NO_TIMEOUT = ChronoUnit.FOREVER.getDuration();

    /** The source may be supervised, or yet to start. */
    public Topic {
        Objects.requireNonNull(source, "the source must not be null");
    }

    /** Sends the event to the source, as {@link ActorRef#send} does. */
    public void publish(E event) {
        source.send(new EventSource.Publish<>(event));
    }

    /** Has each event sent to the subscriber. An actor has one subscription at most: a new one replaces the old. */
    public CompletableFuture<@Nullable Void> subscribe(ActorRef<? super E> subscriber) {
        return subscribe(subscriber, event -> event);
    }

    /**
     * As {@link #subscribe(ActorRef)}, but sends what the function makes of each event, and nothing where it gives null.
     * It runs in the source. If it throws, that is logged and the subscription ends.
     */
    public <M> CompletableFuture<@Nullable Void> subscribe(
            ActorRef<M> subscriber, Function<? super E, ? extends @Nullable M> toMessage) {
        Subscription<E, M> subscription = new Subscription<>(
                Objects.requireNonNull(subscriber, "the subscriber must not be null"),
                Objects.requireNonNull(toMessage, "toMessage must not be null"));
        return source.askAsync(reply -> new EventSource.Subscribe<>(subscription, reply), NO_TIMEOUT);
    }

    /** Ends the actor's subscription, if it has one. Events that it has been sent stay in its mailbox. */
    public CompletableFuture<@Nullable Void> unsubscribe(ActorRef<?> subscriber) {
        Objects.requireNonNull(subscriber, "the subscriber must not be null");
        return source.askAsync(reply -> new EventSource.Unsubscribe<>(subscriber, reply), NO_TIMEOUT);
    }

    /**
     * Asks for the subscribers, oldest first, and waits and throws as {@link ActorRef#ask} does. By then they have been
     * sent every event that was published before.
     */
    public List<ActorRef<?>> subscribers(Duration timeout) {
        return source.ask(EventSource.ListSubscribers::new, timeout);
    }
}
