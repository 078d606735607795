package dev.weft.actor.internal;

import dev.weft.actor.AskException;
import dev.weft.actor.ReplyTo;
import org.jspecify.annotations.Nullable;

/** A reply slot that Weft made. */
public interface Ask<R extends @Nullable Object> extends ReplyTo<R> {
    /** Ends the ask without a reply, unless it is over already. */
    boolean giveUp(AskException.Reason reason, @Nullable Throwable cause);

    /** An asker in another JVM. It is told once, by whoever ends the ask, and neither waits nor throws. */
    interface FarAsker {
        void onReply(@Nullable Object reply);

        void onNoReply(AskException.Reason reason, @Nullable Throwable cause);
    }
}
