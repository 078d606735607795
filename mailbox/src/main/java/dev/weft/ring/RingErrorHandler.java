package dev.weft.ring;

import dev.weft.fiber.Suspendable;
import org.jspecify.annotations.Nullable;

/**
 * Hears of whatever a handler or an idle strategy throws, on the strand of the consumer concerned. Several consumers may
 * call it at once.
 *
 * @param <E> the type of the events
 */
@FunctionalInterface
public interface RingErrorHandler<E> {
    /**
     * Returns to let the consumer go on, or throws to fail the ring: its consumers halt, no later stage gets the batch,
     * and producers get a {@link RingClosedException} with that cause.
     *
     * @param event the event being handled, or null if the error came from a hook or a wait
     * @param sequence that event's sequence, or -1
     */
    @Suspendable
    void onError(RingConsumer consumer, Throwable error, @Nullable E event, long sequence) throws Throwable;
}
