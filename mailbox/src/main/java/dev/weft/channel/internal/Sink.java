package dev.weft.channel.internal;

import dev.weft.channel.SendPort;
import dev.weft.fiber.Suspendable;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.Overflow;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A send port as a select sees it: a chain of transforms that ends in a channel. */
public abstract non-sealed class Sink<T> implements SendPort<T> {
    final Conduit<?> conduit;

    Sink(Conduit<?> conduit) {
        this.conduit = conduit;
    }

    interface Step {
        @Suspendable
        void run() throws InterruptedException;
    }

    /**
     * What a send comes to.
     *
     * @param message what is to go into the channel; null if it was filtered out
     * @param afterwards what is left to do if it does
     */
    record Parcel(@Nullable Object message, long bits, Step afterwards) {
        static final Parcel NOTHING = new Parcel(null, 0, () -> {});

        Parcel then(Step more) {
            return new Parcel(message, bits, () -> {
                afterwards.run();
                more.run();
            });
        }
    }

    /** Runs the transforms, and changes nothing. */
    @Suspendable
    abstract Parcel pack(T message, Attempt attempt) throws InterruptedException;

    @Override
    public final void send(T message) throws InterruptedException {
        send(message, Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    }

    @Override
    public final boolean send(T message, long timeout, TimeUnit unit) throws InterruptedException {
        conduit.checkNotNull(message);
        Task.current().checkInterrupt();
        return deliver(message, unit.toNanos(timeout));
    }

    /** Heeds an interrupt only if it has to wait. */
    final boolean deliver(T message, long nanos) throws InterruptedException {
        try (Attempt attempt = new Attempt()) {
            attempt.begin(false);
            long deadline = attempt.task.deadlineIn(nanos);
            Parcel parcel = pack(message, attempt);
            if (!offerUnlessClosed(parcel)
                    && parcel.message != null
                    && !Overflow.send(conduit, parcel.message, parcel.bits, deadline)) {
                return false;
            }
            parcel.afterwards.run();
            return true;
        }
    }

    @Override
    public final boolean trySend(T message) {
        conduit.checkNotNull(message);
        try (Attempt attempt = new Attempt()) {
            Task.beginEffect().checkKilled();
            Parcel parcel = pack(message, attempt);
            if (offer(parcel) != Offer.ACCEPTED) {
                return false;
            }
            parcel.afterwards.run();
            return true;
        } catch (InterruptedException interrupted) {
            throw Waits.cancelled("an operation on " + this, interrupted);
        }
    }

    /** False if the channel is full. */
    final boolean offerUnlessClosed(Parcel parcel) {
        Offer offer = offer(parcel);
        if (offer == Offer.CLOSED) {
            throw conduit.closedToSenders();
        }
        return offer == Offer.ACCEPTED;
    }

    private Offer offer(Parcel parcel) {
        if (parcel.message == null) {
            return conduit.closing() == null ? Offer.ACCEPTED : Offer.CLOSED;
        }
        return Overflow.offerOrDisplace(conduit, parcel.message, parcel.bits);
    }

    @Override
    public final void close() {
        conduit.close(Ending.NORMAL);
    }

    @Override
    public final void close(Throwable cause) {
        conduit.close(Ending.by(cause));
    }

    @Override
    public final String toString() {
        return "a port to " + conduit;
    }
}
