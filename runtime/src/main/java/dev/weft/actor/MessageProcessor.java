package dev.weft.actor;

import dev.weft.fiber.Suspendable;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the message of a selective receive.
 *
 * @param <M> the type of the actor's messages
 * @param <T> what the receive returns
 */
@FunctionalInterface
public interface MessageProcessor<M, T> {
    /** Returns null to leave the message in the mailbox. Any other result, or an exception, consumes it. May wait. */
    @Suspendable
    @Nullable
    T process(M message) throws InterruptedException;
}
