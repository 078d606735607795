package dev.weft.actor;

import dev.weft.actor.internal.Letter;
import dev.weft.actor.internal.Relay;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.Overflow;
import dev.weft.mailbox.internal.Owner.Loss;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one kind of {@link Relay}. */
final class LocalRelay<M> implements Relay<M> {
    private final Actor<M, ?> actor;
    private final Incarnation<M> self;

    private @Nullable M message;

    /** Null unless the message is an ask's. */
    private @Nullable Reply<?> reply;

    LocalRelay(Actor<M, ?> actor) {
        this.actor = actor;
        self = actor.own("receive");
    }

    @Override
    public M receive() throws InterruptedException {
        message = null;
        reply = null;
        Reply<?> earlier = self.latestRequest();
        M next = actor.receive();
        message = next;
        reply = self.latestRequest() == earlier ? null : self.latestRequest();
        return next;
    }

    @Override
    public boolean passOn(List<ActorRef<M>> recipients) throws InterruptedException {
        Object bare = Objects.requireNonNull(message);
        Reply<?> handedOver = recipients.size() == 1 ? reply : null;
        if (handedOver != null) {
            self.disownLatestRequest();
            handedOver.passedTo = LocalRef.of(recipients.get(0));
        }
        boolean allUp = true;
        int next = 0;
        try {
            for (; next < recipients.size(); next++) {
                LocalRef<?> recipient = LocalRef.of(recipients.get(next));
                Stamp stamp = recipient.stamp();
                send(
                        self,
                        recipient,
                        handedOver == null ? Envelope.ifNeeded(bare, stamp) : new Request(bare, handedOver, stamp));
                allUp &= !recipient.isDown();
            }
        } finally {
            for (int missed = next; missed < recipients.size(); missed++) {
                self.ref.system.publish(new DeadLetter(bare, recipients.get(missed), DeadLetter.Reason.SENDER_DOWN));
                if (handedOver != null) {
                    handedOver.giveUp(AskException.Reason.TARGET_DOWN, null);
                }
            }
        }
        return allUp;
    }

    @Override
    public Letter hold() {
        if (reply != null) {
            self.disownLatestRequest();
        }
        return new HeldLetter(self, Objects.requireNonNull(message), reply);
    }

    @Override
    public Letter letterOf(Object bare) {
        return new HeldLetter(self, bare, null);
    }

    @Override
    public boolean isBare() {
        return reply == null && self.ref.system.propagators.isEmpty();
    }

    @Override
    public boolean hasMore() {
        return self.ref.mailbox.depth() > 0;
    }

    static void send(Incarnation<?> self, LocalRef<?> recipient, Object item) throws InterruptedException {
        if (self.spend(LocalRef.SEND_COST)) {
            self.switchPoint();
            self.engine().note(Deed.SEND, recipient, item instanceof Envelope envelope ? envelope.message : item);
        }
        self.checkKilled();
        try {
            Overflow.send(recipient.mailbox, item, 0, Task.NEVER);
        } catch (QueueCapacityExceededException full) {
            recipient.discard(item, Loss.FULL);
        }
    }

    @Override
    public void reject(Throwable cause) {
        self.ref.system.publish(new DeadLetter(message, self.ref, DeadLetter.Reason.UNROUTABLE));
        CrashLog.couldNotRoute(self, Objects.requireNonNull(message).getClass(), cause);
        if (reply != null) {
            reply.giveUp(AskException.Reason.FAILED, cause);
        }
    }

    @Override
    public long loadOf(ActorRef<M> recipient) {
        LocalRef<?> ref = LocalRef.of(recipient);
        Incarnation<?> current = ref.current();
        long inHand = current.messageInHand() == null ? 0 : 1;
        boolean starting = ref.slot != null && !ref.slot.isInitialised(current) && !current.hasEnded();
        return ref.mailbox.depth() + (starting ? Integer.MAX_VALUE : inHand);
    }

    @Override
    public void afterBacklog(ActorRef<M> recipient, Runnable action) {
        Task.beginEffect();
        LocalRef.of(recipient).mailbox.signal(new Barrier(action));
    }
}
