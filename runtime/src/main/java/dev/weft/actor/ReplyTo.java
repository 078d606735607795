package dev.weft.actor;

import org.jspecify.annotations.Nullable;

/**
 * The slot for the one reply to an ask. Any strand may fill it, and none waits to do so. A late or second reply is a
 * dead letter. Implement it only for a test's double, since later versions may add methods.
 *
 * @param <R> the type of the reply
 */
public interface ReplyTo<R extends @Nullable Object> {
    /** Replies. The reply may be null. */
    void send(R reply);

    /** Makes the ask fail with this cause, and the reason {@link AskException.Reason#FAILED}. */
    void fail(Throwable cause);

    /** Whether a reply would now be a dead letter, so that the work for it can be skipped. */
    boolean isExpired();
}
