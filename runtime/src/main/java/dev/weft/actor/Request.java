package dev.weft.actor;

import dev.weft.mailbox.internal.Owner.Loss;
import org.jspecify.annotations.Nullable;

/** The message of an ask, with the slot for its reply. */
final class Request extends Envelope {
    final Reply<?> reply;

    Request(Object message, Reply<?> reply, @Nullable Stamp stamp) {
        super(message, stamp);
        this.reply = reply;
    }

    @Override
    void onLost(Loss loss) {
        if (loss == Loss.CLOSED) {
            reply.giveUp(AskException.Reason.TARGET_DOWN, reply.target.lastFailure());
        } else {
            reply.giveUp(AskException.Reason.MAILBOX_FULL, null);
        }
    }
}
