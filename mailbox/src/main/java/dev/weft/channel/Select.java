package dev.weft.channel;

import dev.weft.channel.internal.Choice;
import dev.weft.channel.internal.Selection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Waits for several sends and receives at once, performs exactly one, and gives the result of its handler. A handler
 * runs when the select is over, and may wait.
 *
 * <p>A select with no case, or with two timeouts, throws {@link IllegalArgumentException}. One that is interrupted has
 * performed none.
 */
public final class Select {
    private Select() {}

    /** One of the things that a select can do. It is immutable, and may be used again. */
    public sealed interface Case<R extends @Nullable Object> permits Choice {}

    /**
     * Receives from a port. One that has ended is always ready: the handler gets null, or the select throws
     * {@link ChannelClosedException} if it was closed with a cause.
     */
    public static <T, R extends @Nullable Object> Case<R> receive(
            ReceivePort<T> port, Transform<? super @Nullable T, ? extends R> handler) {
        return new Choice.Receive<>(Channels.sourceOf(port), handler);
    }

    /**
     * Sends to a port when {@code trySend} would, whatever the policy. A closed port is always ready, and the select
     * throws {@link ChannelClosedException}. The port's transforms run once in each select, whichever case it performs.
     */
    public static <T, R extends @Nullable Object> Case<R> send(
            SendPort<T> port, T message, Transform.OfNone<? extends R> handler) {
        return new Choice.Send<>(Channels.sinkOf(port), message, handler);
    }

    /**
     * Is performed if no other case can be in time. With zero, the select never waits. Otherwise a port that drops messages
     * gets one look once the time is up, so that a flood of those cannot put this off.
     */
    public static <R extends @Nullable Object> Case<R> timeout(
            Duration timeout, Transform.OfNone<? extends R> handler) {
        return new Choice.Timeout<>(TimeUnit.NANOSECONDS.convert(timeout), handler);
    }

    /** Waits until a case is ready. Of those that are, each is as likely to be performed. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <R extends @Nullable Object> R fair(Case<? extends R>... cases) throws InterruptedException {
        return Selection.perform(List.of(cases), true);
    }

    /** As {@link #fair(Case[])}. */
    public static <R extends @Nullable Object> R fair(List<? extends Case<? extends R>> cases)
            throws InterruptedException {
        return Selection.perform(cases, true);
    }

    /** Waits until a case is ready. Of those that are, the first is performed. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <R extends @Nullable Object> R byPriority(Case<? extends R>... cases) throws InterruptedException {
        return Selection.perform(List.of(cases), false);
    }

    /** As {@link #byPriority(Case[])}. */
    public static <R extends @Nullable Object> R byPriority(List<? extends Case<? extends R>> cases)
            throws InterruptedException {
        return Selection.perform(cases, false);
    }
}
