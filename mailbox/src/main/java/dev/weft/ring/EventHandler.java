package dev.weft.ring;

import dev.weft.fiber.Suspendable;

/**
 * What a consumer does with events. Its methods are called one at a time, by the consumer's strand, and may wait. What
 * they throw goes to the ring's {@link RingErrorHandler}.
 *
 * @param <E> the type of the events
 */
@FunctionalInterface
@Suspendable
public interface EventHandler<E> {
    /** Handles an event. The ring reuses it after the end of the batch, so copy what must last longer. */
    void onEvent(E event, long sequence) throws Exception;

    /** Precedes a batch of {@code size} events, which only a halt or a failure cuts short. A worker's batches have one event. */
    default void onBatchStart(int size) throws Exception {}

    /** Follows a batch. Later stages and producers get its events only when this has returned, so flush here. */
    default void onBatchEnd() throws Exception {}

    /** Called each time that the stage's {@linkplain Stage#timeout timeout} passes without an event. */
    default void onTimeout() throws Exception {}

    /** Begins each run of the consumer. If it throws, no event is handled and the ring fails. */
    default void onStart() throws Exception {}

    /** Ends each run of the consumer, however that ends, and even if {@link #onStart} threw. */
    default void onStop() throws Exception {}
}
