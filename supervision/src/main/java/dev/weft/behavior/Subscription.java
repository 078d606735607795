package dev.weft.behavior;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter;
import dev.weft.actor.internal.BehaviorHost;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A subscriber of an event source, and how events become its messages. */
record Subscription<E, M>(ActorRef<M> subscriber, Function<? super E, ? extends @Nullable M> toMessage) {
    /**
     * Sends the event under the subscriber's overflow policy.
     *
     * @return false if the subscriber's function failed, which must not become the source's failure
     */
    @Suspendable
    boolean deliver(E event, EventSource<E> source) {
        M message;
        try {
            message = toMessage.apply(event);
        } catch (Throwable thrown) {
            Task.current().checkKilled();
            Log.ACTORS.warn(
                    source + " drops its subscriber " + subscriber + ", whose function failed on a "
                            + event.getClass().getName(),
                    thrown);
            return false;
        }
        if (message != null) {
            try {
                subscriber.send(message);
            } catch (QueueCapacityExceededException full) {
                ((BehaviorHost) source.system())
                        .publish(new DeadLetter(message, subscriber, DeadLetter.Reason.MAILBOX_FULL));
            } catch (IllegalArgumentException unsendable) {
                ((BehaviorHost) source.system())
                        .publish(new DeadLetter(message, subscriber, DeadLetter.Reason.UNSENDABLE));
            }
        }
        return true;
    }
}
