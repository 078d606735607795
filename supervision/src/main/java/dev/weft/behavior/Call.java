package dev.weft.behavior;

import dev.weft.actor.ReplyTo;
import org.jspecify.annotations.Nullable;

/**
 * A message that is sent with {@code ask}, and expects a reply. A record implements it by having the component
 * {@code ReplyTo<R> reply}.
 *
 * @param <R> the type of the reply
 */
public interface Call<R extends @Nullable Object> {
    /** The slot that {@code ask} gave. */
    ReplyTo<R> reply();
}
