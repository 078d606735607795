package dev.weft.actor.internal;

import dev.weft.fiber.Suspendable;
import org.jspecify.annotations.Nullable;

/**
 * A selective receive that keeps its place. What it skips stays in the mailbox, so it outlives a restart and is a dead
 * letter at the end like any other queued message; but it is not looked at again before a {@link #rewind}.
 */
public interface Cursor<M> {
    /**
     * Waits for the next message, and takes it in hand. The caller owes a {@link #consume} or a {@link #skip}. Notices
     * are handled as by a plain receive.
     *
     * @return null once the deadline has passed and all that came before it has been given
     */
    @Suspendable
    @Nullable
    M next() throws InterruptedException;

    void consume();

    void skip();

    /** Goes back to the oldest skipped message. */
    void rewind();

    /** Replaces the deadline, which is on the actor's clock. At first it is {@code Task.NEVER}. */
    void setDeadline(long deadline);
}
