package dev.weft.channel;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.internal.Codec;
import dev.weft.channel.internal.Conduit;
import dev.weft.channel.internal.Ending;
import dev.weft.channel.internal.Receipt;
import dev.weft.channel.internal.Segment;
import dev.weft.channel.internal.WaitingReceiver;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Frames;
import dev.weft.fiber.internal.Headroom;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Tokens;
import dev.weft.fiber.spi.Continuation;
import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.Overflow;
import dev.weft.mailbox.internal.WaitingSender;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A queue between strands, made by {@link Channels}. Each message goes to one receiver, and those of one sender keep
 * their order. A send or a receive that can wait throws {@link InterruptedException} if it begins with the flag set.
 * Safe to share between threads, within what its {@link ChannelConfig} promises.
 */
public sealed class Channel<T> implements SendPort<T>, ReceivePort<T>
        permits IntChannel, LongChannel, FloatChannel, DoubleChannel {
    /** In fuel. */
    private static final int COST = 1;

    private static final int SEND = Tokens.of(Channel.class, "send(Ljava/lang/Object;)V");
    private static final int SEND_IN_FULL =
            Tokens.of(Channel.class, "sendInFull(Ljava/lang/Object;Ldev/weft/mailbox/internal/WaitingSender;)V");
    private static final int RECEIVE = Tokens.of(Channel.class, "receive()Ljava/lang/Object;");
    private static final int RECEIVE_IN_FULL =
            Tokens.of(Channel.class, "receiveInFull(Ldev/weft/channel/internal/WaitingReceiver;J)Ljava/lang/Object;");

    final Conduit<T> conduit;

    Channel(ChannelConfig config, @Nullable Codec<T> codec) {
        conduit =
                new Conduit<>(Objects.requireNonNull(config, "the configuration of a channel must not be null"), codec);
    }

    /** Every operation is a switch point. */
    private static Task begin() {
        Task self = Task.current();
        self.pace(COST);
        return self;
    }

    /**
     * This and {@link #receive()} follow the continuation protocol by hand, so that a plain wait saves no frame of theirs:
     * on resuming, they find their waiter as the task's blocker. All else is a tail call, which needs no frame either.
     */
    @Override
    @Suspendable
    public final void send(T message) throws InterruptedException {
        int mode = Continuation.enter(SEND);
        WaitingSender waiter = null;
        if (mode != Continuation.PLAIN) {
            Task self = (Task) Frames.current();
            if (mode == Continuation.FRESH && self.spendUndisturbed(COST)) {
                long bits = conduit.bitsOf(message);
                if (conduit.offer(message, bits) == Offer.ACCEPTED) {
                    return;
                }
                if (conduit.policy() == OverflowPolicy.BLOCK) {
                    waiter = WaitingSender.join(self, Task.NEVER, conduit, message, bits);
                    if (waiter != null && waiter.trySuspend()) {
                        return;
                    }
                }
            } else if (mode == Continuation.RESUMING && self.tryResume()) {
                waiter = (WaitingSender) self.lastBlocker();
                if (waiter.hasSent()) {
                    return;
                }
                mode = Continuation.FRESH;
            }
            Continuation.arm(SEND_IN_FULL, mode);
        }
        sendInFull(message, waiter);
    }

    private void sendInFull(T message, @Nullable WaitingSender joined) throws InterruptedException {
        if (joined != null) {
            joined.await();
        } else {
            send(message, conduit.bitsOf(message), Task.NEVER);
        }
    }

    @Override
    public final boolean send(T message, long timeout, TimeUnit unit) throws InterruptedException {
        return send(message, conduit.bitsOf(message), unit.toNanos(timeout));
    }

    final boolean send(Object message, long bits, long nanos) throws InterruptedException {
        Task self = begin();
        self.checkInterrupt();
        return conduit.offer(message, bits) == Offer.ACCEPTED
                || Overflow.send(conduit, message, bits, self.deadlineIn(nanos));
    }

    @Override
    public final boolean trySend(T message) {
        return trySend(message, conduit.bitsOf(message));
    }

    final boolean trySend(Object message, long bits) {
        Task.beginEffect().checkKilled();
        return Overflow.offerOrDisplace(conduit, message, bits) == Offer.ACCEPTED;
    }

    @Override
    @Suspendable
    public final @Nullable T receive() throws InterruptedException {
        int mode = Continuation.enter(RECEIVE);
        WaitingReceiver waiter = null;
        if (mode != Continuation.PLAIN) {
            Task self = (Task) Frames.current();
            if (mode == Continuation.FRESH && self.spendUndisturbed(COST)) {
                T message = conduit.pollQuickly();
                if (message != null) {
                    return message;
                }
                waiter = WaitingReceiver.of(self, Task.NEVER, conduit);
                if (!waiter.join()) {
                    return open(waiter.receipt);
                }
                if (waiter.trySuspend()) {
                    return null;
                }
            } else if (mode == Continuation.RESUMING && self.tryResume()) {
                waiter = (WaitingReceiver) self.lastBlocker();
                if (waiter.isServed() && waiter.receipt.isFilled()) {
                    return conduit.messageIn(waiter.receipt);
                }
                mode = Continuation.FRESH;
            }
            Continuation.arm(RECEIVE_IN_FULL, mode);
        }
        return receiveInFull(waiter, Task.NEVER);
    }

    @Override
    public final @Nullable T receive(long timeout, TimeUnit unit) throws InterruptedException {
        return receiveInFull(null, unit.toNanos(timeout));
    }

    private @Nullable T receiveInFull(@Nullable WaitingReceiver joined, long nanos) throws InterruptedException {
        if (joined != null) {
            return open(WaitingReceiver.await(joined));
        }
        begin().checkInterrupt();
        T message = conduit.pollQuickly();
        return message != null ? message : open(WaitingReceiver.receive(conduit, nanos));
    }

    @Override
    public final @Nullable T tryReceive() {
        begin().checkKilled();
        return orEnd(conduit.poll());
    }

    private @Nullable T open(Receipt receipt) {
        return orEnd(conduit.messageIn(receipt));
    }

    private @Nullable T orEnd(@Nullable T message) {
        Ending ending = message == null ? conduit.ending() : null;
        if (ending != null) {
            ending.throwIfFailed(conduit);
        }
        return message;
    }

    /** The receive of a channel of primitives. */
    final long receiveBits(long nanos) throws InterruptedException, TimeoutException {
        begin().checkInterrupt();
        Segment head = conduit.head();
        long sequence = head == null ? Segment.NONE : head.tryTake();
        if (head != null && sequence != Segment.NONE) {
            return conduit.finishTaking(head, sequence);
        }
        Receipt receipt = WaitingReceiver.receive(conduit, nanos);
        if (receipt.isFilled()) {
            return receipt.bits();
        }
        Ending ending = conduit.ending();
        if (ending != null) {
            throw ending.toException(conduit);
        }
        throw new TimeoutException("nothing came from " + conduit + " in time");
    }

    final long receiveBits() throws InterruptedException {
        try {
            return receiveBits(Task.NEVER);
        } catch (TimeoutException e) {
            throw new AssertionError("a wait with no deadline timed out", e);
        }
    }

    /** How many messages {@code DROP} or {@code DISPLACE} has given up. */
    public final long dropped() {
        return conduit.dropped();
    }

    @Override
    public final boolean isClosed() {
        return conduit.ending() != null;
    }

    @Override
    public final void close() {
        Headroom.forOperation();
        conduit.close(Ending.NORMAL);
    }

    @Override
    public final void close(Throwable cause) {
        Headroom.forOperation();
        conduit.close(Ending.by(cause));
    }

    @Override
    public final String toString() {
        return conduit.toString();
    }
}
