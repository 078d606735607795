package dev.weft.actor;

import dev.weft.actor.AskException.Reason;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Deed;
import dev.weft.fiber.internal.Frames;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Tokens;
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

    private static final String ASKING = "(Ljava/util/function/Function;Ljava/time/Duration;";
    private static final int ASK = Tokens.of(Ref.class, "ask" + ASKING + ")Ljava/lang/Object;");
    private static final int ADVANCE_ASK =
            Tokens.of(Ref.class, "advanceAsk" + ASKING + "Ldev/weft/actor/Reply;Z)Ldev/weft/actor/Reply;");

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
        // Follows the continuation protocol by hand, as Actor.receive does, so that the common case saves no frame.
        int mode = Continuation.enter(ASK);
        Reply<R> reply = null;
        if (mode == Continuation.RESUMING && Frames.current().tryResume()) {
            reply = awaitedBy((Task) Frames.current());
            mode = Continuation.FRESH;
        }
        while (reply == null || !reply.isReady()) {
            if (mode != Continuation.PLAIN) {
                mode = Continuation.arm(ADVANCE_ASK, mode);
            }
            reply = advanceAsk(request, timeout, reply, mode == Continuation.FRESH);
            if (Continuation.returned(mode)) {
                return unread();
            }
            if (!reply.isReady() && reply.asker.trySuspend()) {
                reply.standAside();
                return unread();
            }
        }
        return reply.result();
    }

    @SuppressWarnings("unchecked") // the ask that made it is the one that resumes
    private static <R extends @Nullable Object> Reply<R> awaitedBy(Task self) {
        return (Reply<R>) self.lastBlocker();
    }

    /** The result of a call that has suspended. */
    @SuppressWarnings({"NullAway", "TypeParameterUnusedInFormals"})
    private static <R extends @Nullable Object> R unread() {
        return null;
    }

    private static boolean hasLinkNotice(Task asker) {
        return asker instanceof Incarnation<?> actor && actor.hasLinkNoticeToHandle();
    }

    /**
     * Takes an ask from its start, or with a reply from its wait, until that is decided. A caller that can suspend may get
     * the reply sooner: the request is then sent, and the asker prepared to park.
     */
    @Suspendable
    private <R extends @Nullable Object> Reply<R> advanceAsk(
            Function<ReplyTo<R>, ? extends M> request,
            Duration timeout,
            @Nullable Reply<R> reply,
            boolean callerSuspends) {
        Request unsent = null;
        if (reply == null) {
            long nanos = TimeUnit.NANOSECONDS.convert(timeout);
            Task self = Task.current();
            if (self.spend(SEND_COST)) {
                self.switchPoint();
                callerSuspends = false; // a simulation always comes here, and is told of each step in full
            }
            reply = new Reply<>(this, self);
            unsent = new Request(checked(request.apply(reply)), reply, stamp());
            reply.beginTimeout(self.engine(), nanos);
            if (callerSuspends && self.isUndisturbed()) {
                reply.prepareToPark(); // first, since nothing here would abandon the reply if this threw
                if (trySettleAtOnce(unsent)) {
                    // A dead-letter listener may have run in the sending, and waited for something else.
                    if (self.formerBlocker() == reply && !hasLinkNotice(self)) {
                        return reply;
                    }
                    unsent = null;
                }
            }
        }
        await(reply, unsent);
        return reply;
    }

    private void await(Reply<?> reply, @Nullable Request unsent) {
        try {
            if (unsent != null) {
                sendOrGiveUp(unsent);
            }
            // The loop uses no local but the reply, so that this frame saves nothing else.
            while (!reply.isReady()) {
                if (hasLinkNotice(reply.asker)) {
                    Selection.handleLeadingLinkNotices(((Incarnation<?>) reply.asker).actor());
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
    }

    private void sendOrGiveUp(Request request) throws InterruptedException {
        Task self = request.reply.asker;
        self.checkInterrupt();
        self.engine().note(Deed.ASK, this, request.message);
        try {
            if (!trySettleAtOnce(request) && !sendRequest(request)) {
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
