package dev.weft.ring;

import dev.weft.fiber.Suspendable;

/**
 * Writes a message into a preallocated event. One that captures nothing is never allocated.
 *
 * @param <E> the type of the events
 * @param <M> the type of the messages
 */
@FunctionalInterface
public interface EventTranslator<E, M> {
    /** Fills an event, which still holds what it held on the last lap. If this throws, no consumer sees the event. */
    @Suspendable
    void translate(E event, M message);
}
