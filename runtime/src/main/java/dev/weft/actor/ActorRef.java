package dev.weft.actor;

import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Suspendable;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The address of an actor. Safe to share between threads, and fit to be the key of a map. The ref of a supervised
 * actor, and its mailbox, outlive restarts. Messages and signals from one sender arrive in the order in which they were
 * sent. Only {@link #send} and {@link #ask} wait.
 *
 * <p>Implement it only for a test's double: later versions may add methods, and Weft links and watches only its own
 * refs.
 *
 * @param <M> the type of the actor's messages
 */
public interface ActorRef<M> {
    /**
     * Sends a message. If the mailbox is full, its overflow policy decides; if the actor is down, the message is a dead
     * letter. If this throws, the message was not sent, and is not a dead letter.
     *
     * @throws QueueCapacityExceededException if {@code BACKOFF} gave up, or the caller would wait for itself
     * @throws IllegalArgumentException if the actor is in another JVM, and the message cannot travel there
     * @throws CancellationException if the caller is interrupted and has to wait; its flag stays set
     */
    @Suspendable
    void send(M message);

    /**
     * Sends a message if that takes no waiting, and makes nobody fail. Under {@code DISPLACE} it makes room.
     *
     * @return false if the mailbox is full or the actor is down; the message is then not a dead letter
     */
    boolean trySend(M message);

    /**
     * As {@link #send}, but never waits, which suits agents and callbacks. Where the policy would have the sender wait,
     * the message stands in line for room instead; past {@link dev.weft.mailbox.MailboxConfig#maxDeferred()} it is a dead
     * letter.
     */
    void post(M message);

    /**
     * Sends a request and waits for its reply, which does not pass through the caller's mailbox. The timeout covers a
     * wait for room too, and does not withdraw a request that is queued.
     *
     * @param request makes the message, around the slot to reply to
     * @throws AskException as soon as it is known that no reply will come
     * @throws CancellationException if the caller is interrupted; its flag stays set
     */
    @Suspendable
    <R extends @Nullable Object> R ask(Function<ReplyTo<R>, ? extends M> request, Duration timeout);

    /**
     * As {@link #ask}, but never waits: a request that finds no room stands in line for it. The future fails with
     * {@link AskException}. Its dependent stages do not run on the replying actor.
     */
    <R extends @Nullable Object> CompletableFuture<R> askAsync(
            Function<ReplyTo<R>, ? extends M> request, Duration timeout);

    /**
     * Asks the actor to end after what was sent before. The receive that reaches this signal, and every later one,
     * throws {@link InterruptedException}. So does a wait for a socket's input, if the actor has no message to handle.
     */
    void stop();

    /**
     * Ends the actor now: a blocking call is interrupted, and every wait, send and receive throws an {@link Error}. An
     * actor that still runs after the system's grace time is declared dead and cut off from its mailbox.
     */
    void kill();
}
