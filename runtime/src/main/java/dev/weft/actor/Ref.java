package dev.weft.actor;

import dev.weft.actor.AskException.Reason;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import dev.weft.fiber.spi.Continuation;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An address in this JVM or another, and the asker's side of an ask, which is the same for both. */
abstract sealed class Ref<M> implements ActorRef<M> permits LocalRef, FarRef, AliasRef {
    static final int SEND_COST = 8;

    final LocalSystem system;

    Ref(LocalSystem system) {
        this.system = system;
    }

    static Ref<?> known(ActorRef<?> ref) {
        if (Objects.requireNonNull(ref, "the ref must not be null") instanceof Ref<?> known) {
            return known;
        }
        throw new IllegalArgumentException(ref + " is not the ref of an actor: Weft did not make it");
    }

    /** For a request of the caller's. */
    abstract @Nullable Stamp stamp();

    /** Queues a request or fails its ask, if that takes no waiting. */
    abstract boolean trySettleAtOnce(Request request);

    /** False if the ask's deadline passed before there was room. */
    @Suspendable
    abstract boolean sendRequest(Request request) throws InterruptedException;

    abstract void postRequest(Request request);

    abstract void link(Incarnation<?> self, boolean failureOnly);

    abstract void unlink(Incarnation<?> self);

    /** Why it is down, if that is known. */
    abstract @Nullable Throwable lastFailure();

    @Override
    @Suspendable
    public final <R extends @Nullable Object> R ask(Function<ReplyTo<R>, ? extends M> request, Duration timeout) {
        long nanos = TimeUnit.NANOSECONDS.convert(timeout);
        Task self = Task.current();
        if (self.spend(SEND_COST)) {
            self.switchPoint();
        }
        Reply<R> reply = new Reply<>(this, self);
        Request sent = new Request(checked(request.apply(reply)), reply, stamp());
        try {
            self.checkInterrupt();
            self.engine().note(Deed.ASK, this, sent.message);
            reply.beginTimeout(self.engine(), nanos);
            if (!trySettleAtOnce(sent)) {
                sendOrGiveUp(sent);
            }
            // The loop uses no local but the reply, so that this frame saves nothing else.
            while (!reply.isReady()) {
                if (reply.asker instanceof Incarnation<?> actor && actor.hasLinkNoticeToHandle()) {
                    Selection.handleLeadingLinkNotices(actor.actor());
                }
                if (reply.prepareToWait() && !Continuation.suspend()) {
                    reply.asker.block(reply.earliestDeadline());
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

    private void sendOrGiveUp(Request request) throws InterruptedException {
        try {
            if (!sendRequest(request)) {
                request.reply.giveUp(Reason.MAILBOX_FULL, null);
            }
        } catch (QueueCapacityExceededException full) {
            request.reply.giveUp(Reason.MAILBOX_FULL, full);
        }
    }

    @Override
    @Suspendable
    public final <R extends @Nullable Object> CompletableFuture<R> askAsync(
            Function<ReplyTo<R>, ? extends M> request, Duration timeout) {
        long nanos = TimeUnit.NANOSECONDS.convert(timeout);
        Task self = Task.beginEffect();
        self.checkKilled();
        AsyncReply<R> reply = new AsyncReply<>(this, self);
        Object message = checked(request.apply(reply));
        self.engine().note(Deed.ASK, this, message);
        return reply.ask(message, nanos);
    }

    /** Precedes a send that never waits. */
    final void beginSend(@Nullable Object message) {
        checked(message);
        Task self = Task.beginEffect();
        self.checkKilled();
        self.engine().note(Deed.SEND, this, message);
    }

    final void noteSignal(String signal) {
        Task.current().engine().note(Deed.SIGNAL, this, signal);
    }

    final Object checked(@Nullable Object message) {
        if (message == null) {
            throw new NullPointerException("a message to " + this + " must not be null");
        }
        return message;
    }
}
