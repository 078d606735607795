package dev.weft.behavior;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.ExitMessage;
import dev.weft.actor.ExitReason;
import dev.weft.actor.ReplyTo;
import dev.weft.actor.internal.BehaviorHost;
import dev.weft.mailbox.MailboxConfig;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An actor that sends each event to its subscribers, in the order in which they subscribed. Use it through a
 * {@link Topic}. Subscriptions belong to the two refs, so they outlive a restart at either end; one is dropped when its
 * subscriber is down.
 *
 * @param <E> the type of its events
 */
public final class EventSource<E> extends BasicActor<EventSource.Message<E>, Void> {
    /** What a {@link Topic} sends to its source. */
    public sealed interface Message<E> permits Publish, Subscribe, Unsubscribe, ListSubscribers, Ended {}

    /** An event on its way to the source, as a dead letter shows it. */
    public record Publish<E>(E event) implements Message<E> {
        /** Refuses null. */
        public Publish {
            Objects.requireNonNull(event, "an event must not be null");
        }
    }

    record Subscribe<E>(Subscription<E, ?> subscription, ReplyTo<@Nullable Void> reply) implements Message<E> {}

    record Unsubscribe<E>(ActorRef<?> subscriber, ReplyTo<@Nullable Void> reply) implements Message<E> {}

    record ListSubscribers<E>(ReplyTo<List<ActorRef<?>>> reply) implements Message<E> {}

    private record Ended<E>(ExitMessage exit) implements Message<E> {}

    private record Entry<E>(Subscription<E, ?> subscription, Object watch) {}

    /** Shared with the other incarnations. One that has been killed no longer changes it. */
    private Map<ActorRef<?>, Entry<E>> entries = new LinkedHashMap<>();

    /** A copy of the entries for all events until the next change, so that a delivery never walks the shared map. */
    private @Nullable List<Entry<E>> recipients;

    /** With no name, and an unbounded mailbox. */
    public EventSource() {}

    /** The mailbox holds the events that wait their turn, so its policy is what publishers meet. */
    public EventSource(@Nullable String name, MailboxConfig mailboxConfig) {
        super(name, mailboxConfig);
    }

    @Override
    protected Void doRun() throws InterruptedException {
        inherit();
        while (true) {
            Message<E> message = receive();
            if (message instanceof Publish<E> publish) {
                deliver(publish.event());
            } else if (message instanceof Subscribe<E> subscribe) {
                subscribe(subscribe);
            } else if (message instanceof Unsubscribe<E> unsubscribe) {
                remove(unsubscribe.subscriber());
                confirm(unsubscribe.reply());
            } else if (message instanceof ListSubscribers<E> list) {
                list.reply().send(List.copyOf(entries.keySet()));
            } else if (message instanceof Ended<E> ended) {
                onEnded(ended.exit());
            }
        }
    }

    @SuppressWarnings("unchecked") // the predecessor served the same ref
    private void inherit() {
        entries = (Map<ActorRef<?>, Entry<E>>) host().keepAcrossRestarts(this, entries);
        entries.replaceAll((subscriber, old) -> new Entry<>(old.subscription(), watch(subscriber, Ended::new)));
    }

    private void subscribe(Subscribe<E> request) {
        try {
            add(request.subscription());
        } catch (IllegalArgumentException cannotBeWatched) {
            request.reply().fail(cannotBeWatched);
            return;
        }
        confirm(request.reply());
    }

    @SuppressWarnings("NullAway") // null is the only Void
    private static void confirm(ReplyTo<@Nullable Void> reply) {
        reply.send(null);
    }

    /** Always sets a new watch, which withdraws the notice of a subscriber that was down and has been revived. */
    private void add(Subscription<E, ?> subscription) {
        ActorRef<?> subscriber = subscription.subscriber();
        Entry<E> replaced = entries.put(subscriber, new Entry<>(subscription, watch(subscriber, Ended::new)));
        recipients = null;
        if (replaced != null) {
            unwatch(subscriber, replaced.watch());
        }
    }

    private void remove(ActorRef<?> subscriber) {
        Entry<E> removed = entries.remove(subscriber);
        if (removed != null) {
            recipients = null;
            unwatch(subscriber, removed.watch());
        }
    }

    /** An end may be followed by a restart. A second watch tells: it takes to the next incarnation, or finds none. */
    private void onEnded(ExitMessage exit) {
        if (exit.reason() instanceof ExitReason.NoActor || exit.reason() instanceof ExitReason.NodeDown) {
            remove(exit.actor());
        } else {
            add(Objects.requireNonNull(entries.get(exit.actor())).subscription());
        }
    }

    private void deliver(E event) {
        if (recipients == null) {
            recipients = List.copyOf(entries.values());
        }
        List<Entry<E>> all = recipients;
        int next = 0;
        try {
            for (; next < all.size(); next++) {
                Subscription<E, ?> subscription = all.get(next).subscription();
                if (!subscription.deliver(event, this)) {
                    remove(subscription.subscriber());
                }
            }
        } finally {
            for (; next < all.size(); next++) {
                ActorRef<?> missed = all.get(next).subscription().subscriber();
                host().publish(new DeadLetter(event, missed, DeadLetter.Reason.SENDER_DOWN));
            }
        }
    }

    private BehaviorHost host() {
        return (BehaviorHost) system();
    }
}
