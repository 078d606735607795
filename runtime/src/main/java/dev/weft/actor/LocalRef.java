package dev.weft.actor;

import dev.weft.actor.AskException.Reason;
import dev.weft.actor.internal.Occupied;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import dev.weft.fiber.spi.Continuation;
import dev.weft.mailbox.internal.Mailbox;
import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.Overflow;
import dev.weft.mailbox.internal.Owner;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An address in this JVM. It owns the mailbox, and points to the incarnation that is running, pending or last. */
final class LocalRef<M> implements ActorRef<M>, Owner, Occupied {
    static final int SEND_COST = 8;
    private static final VarHandle CURRENT = Handles.field(MethodHandles.lookup(), "current", Incarnation.class);

    final LocalSystem system;
    final Mailbox mailbox;

    /** Null unless the actor is supervised. */
    final @Nullable Slot<M> slot;

    /** A name or path, or else the actor's class. */
    private final Object label;

    private volatile Incarnation<M> current;

    /** For an unsupervised actor, whose one incarnation is made here. */
    @SuppressWarnings("NullAway.Init") // through CURRENT, to spare a fence
    LocalRef(LocalSystem system, Actor<M, ?> actor) {
        Incarnation<M> only = new Incarnation<>(this, null);
        CURRENT.set(this, only);
        this.system = system;
        slot = null;
        label = actor.actorLabel();
        mailbox = new Mailbox(this, actor.chosenMailbox(), only);
    }

    LocalRef(LocalSystem system, String path, Slot<M> slot) {
        this.system = system;
        this.slot = slot;
        label = path;
        mailbox = new Mailbox(this);
        current = new Incarnation<>(this, null);
    }

    static LocalRef<?> of(ActorRef<?> ref) {
        if (Objects.requireNonNull(ref, "the ref must not be null") instanceof LocalRef<?> local) {
            return local;
        }
        throw new IllegalArgumentException(ref + " is not the ref of an actor in this JVM");
    }

    @Override
    public void send(M message) {
        checked(message);
        Task self = Task.current();
        if (self.spend(SEND_COST)) {
            self.switchPoint();
        }
        self.checkKilled();
        if (mailbox.offer(message) != Offer.ACCEPTED) {
            try {
                Overflow.send(mailbox, message, 0, Task.NEVER);
            } catch (InterruptedException interrupted) {
                throw Waits.cancelled("send to " + this, interrupted);
            }
        }
    }

    @Override
    public boolean trySend(M message) {
        checked(message);
        Task.beginEffect().checkKilled();
        return Overflow.trySend(mailbox, message);
    }

    @Override
    public void post(M message) {
        checked(message);
        Task.beginEffect().checkKilled();
        Overflow.post(mailbox, message);
    }

    @Override
    @Suspendable
    public <R extends @Nullable Object> R ask(Function<ReplyTo<R>, ? extends M> request, Duration timeout) {
        long nanos = TimeUnit.NANOSECONDS.convert(timeout);
        Task self = Task.current();
        if (self.spend(SEND_COST)) {
            self.switchPoint();
        }
        Reply<R> reply = new Reply<>(this, self);
        Request sent = new Request(checked(request.apply(reply)), reply);
        try {
            self.checkInterrupt();
            reply.startTimeout(nanos);
            if (self == current) {
                reply.giveUp(Reason.SELF_ASK, null);
            } else if (mailbox.offer(sent) != Offer.ACCEPTED) {
                sendToFullOrClosed(sent);
            }
            // The loop uses no local but the reply, so that this frame saves nothing else.
            while (!reply.isReady()) {
                if (reply.asker instanceof Incarnation<?> actor && actor.hasLinkNoticeToHandle()) {
                    Selection.handleLeadingLinkNotices(actor.actor());
                }
                if (reply.prepareToWait() && !Continuation.suspend()) {
                    reply.asker.block(reply.deadline);
                }
            }
        } catch (InterruptedException interrupted) {
            CancellationException cancelled = Waits.cancelled("ask of " + this, interrupted);
            if (reply.giveUp(Reason.TIMEOUT, null)) {
                throw cancelled;
            }
        } catch (RuntimeException | Error abandoned) {
            reply.abandon();
            throw abandoned;
        }
        return reply.result();
    }

    private void sendToFullOrClosed(Request request) throws InterruptedException {
        try {
            if (!Overflow.send(mailbox, request, 0, request.reply.exactDeadline())) {
                request.reply.giveUp(Reason.MAILBOX_FULL, null);
            }
        } catch (QueueCapacityExceededException full) {
            request.reply.giveUp(Reason.MAILBOX_FULL, full);
        }
    }

    @Override
    @Suspendable
    public <R extends @Nullable Object> CompletableFuture<R> askAsync(
            Function<ReplyTo<R>, ? extends M> request, Duration timeout) {
        long nanos = TimeUnit.NANOSECONDS.convert(timeout);
        Task self = Task.beginEffect();
        self.checkKilled();
        AsyncReply<R> reply = new AsyncReply<>(this, self);
        return reply.ask(checked(request.apply(reply)), nanos);
    }

    @Override
    public void stop() {
        Marker.send(current, Marker.Kind.STOP);
    }

    @Override
    public void kill() {
        Task.beginEffect();
        current.kill();
    }

    Object checked(@Nullable Object message) {
        if (message == null) {
            throw new NullPointerException("a message to " + this + " must not be null");
        }
        return message;
    }

    @Override
    public void discard(Object item, Loss loss) {
        DeadLetter.Reason reason = switch (loss) {
            case FULL -> DeadLetter.Reason.MAILBOX_FULL;
            case DISPLACED -> DeadLetter.Reason.DISPLACED;
            case CLOSED -> DeadLetter.Reason.RECIPIENT_DOWN;
        };
        if (!(item instanceof Envelope envelope)) {
            system.publish(new DeadLetter(item, this, reason));
        } else if (!envelope.isWithdrawn()) {
            system.publish(new DeadLetter(envelope.message, this, reason));
            envelope.onLost(loss);
        }
    }

    Incarnation<M> current() {
        return current;
    }

    /** Whether its last incarnation has ended, with no restart pending. */
    boolean isDown() {
        Incarnation<M> seen = current;
        return seen.hasEnded() && seen == current;
    }

    @Override
    public boolean mayBe(Class<?> type) {
        return slot != null ? slot.mayBe(type) : current.mayBe(type);
    }

    void advanceTo(Incarnation<M> next) {
        CURRENT.setRelease(this, next);
    }

    /** Gives the last incarnation once no restart is pending, or null after the deadline. */
    @Nullable
    Incarnation<M> awaitDown(long deadline) throws InterruptedException {
        for (Incarnation<M> seen = current; seen.awaitEnd(deadline); seen = current) {
            if (seen == current) {
                return seen;
            }
        }
        return null;
    }

    String path() {
        if (label instanceof Class<?> type) {
            return type.getName().substring(type.getName().lastIndexOf('.') + 1) + "#" + current.id();
        }
        return label.toString();
    }

    @Override
    public String toString() {
        return "actor " + Log.quote(path());
    }
}
