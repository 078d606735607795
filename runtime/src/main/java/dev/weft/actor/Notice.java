package dev.weft.actor;

import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.Signal;
import org.jspecify.annotations.Nullable;

/** An exit message on its way to one incarnation. Only that incarnation touches the last two fields. */
final class Notice extends Signal {
    final Incarnation<?> recipient;
    final ExitMessage exit;

    /** Null for a link. */
    final @Nullable Watch watch;

    volatile boolean unlinked;

    /** Whether it has been through the filter, and with what result. */
    boolean opened;

    @Nullable
    Object filtered;

    Notice(Incarnation<?> recipient, ActorRef<?> ended, ExitReason reason, @Nullable Watch watch) {
        this.recipient = recipient;
        this.exit = new ExitMessage(ended, reason, watch);
        this.watch = watch;
    }

    boolean isFor(Incarnation<?> self) {
        return recipient == self && !unlinked && (watch == null || !watch.isCancelled());
    }

    /** It is leaving the mailbox. Until then {@code unlink} can withdraw it, even if it was opened and skipped. */
    void onReceived() {
        if (watch == null) {
            recipient.ties().forgetLinkNotice(this);
        }
    }

    void send() {
        Task.beginStep();
        recipient.ref.mailbox.signal(this);
        if (watch == null) {
            recipient.nudge(); // it may be waiting in an ask
        }
    }
}
