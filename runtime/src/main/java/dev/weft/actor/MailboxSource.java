package dev.weft.actor;

import dev.weft.channel.internal.Attempt;
import dev.weft.channel.internal.Ending;
import dev.weft.channel.internal.Source;
import dev.weft.fiber.internal.Blocker;
import org.jspecify.annotations.Nullable;

/** An actor's mailbox as a port. A poll is a plain receive that does not wait, with all that such a receive checks. */
final class MailboxSource<M> extends Source<M> implements Blocker {
    private final Actor<M, ?> actor;
    private final Incarnation<M> self;

    MailboxSource(Actor<M, ?> actor) {
        this.actor = actor;
        self = actor.spawned();
    }

    @Override
    protected @Nullable M poll(Attempt attempt) throws InterruptedException {
        M message = attempt.holdsMessage() ? null : Receiving.within(actor, 0);
        if (message == null) {
            attempt.waitFor(this);
        }
        return message;
    }

    @Override
    protected @Nullable Ending ending() {
        return null;
    }

    @Override
    public void close() {}

    @Override
    public boolean isReady() {
        return self.ref.mailbox.isReady() || self.hasAlerts();
    }

    @Override
    public boolean includes(Blocker other) {
        return other == self.ref.mailbox;
    }

    @Override
    public String describe() {
        return self.ref.mailbox.describe();
    }

    @Override
    public String toString() {
        return self.ref.mailbox.toString();
    }
}
