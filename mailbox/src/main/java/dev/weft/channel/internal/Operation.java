package dev.weft.channel.internal;

import dev.weft.channel.internal.Sink.Parcel;
import dev.weft.fiber.Suspendable;
import org.jspecify.annotations.Nullable;

/** A send or a receive, in the course of one select. */
abstract class Operation<R extends @Nullable Object> {
    /** Performs it if that takes no wait. */
    @Suspendable
    abstract boolean tryPerform(Attempt attempt) throws InterruptedException;

    /** A message has passed at one of its stands. False if that came to nothing. */
    @Suspendable
    abstract boolean complete(Attempt attempt, Stand served) throws InterruptedException;

    /** Runs the handler. */
    @Suspendable
    abstract R finish() throws InterruptedException;

    static final class Receiving<T, R extends @Nullable Object> extends Operation<R> {
        private final Choice.Receive<T, ? extends R> choice;
        private @Nullable T message;

        Receiving(Choice.Receive<T, ? extends R> choice) {
            this.choice = choice;
        }

        @Override
        boolean tryPerform(Attempt attempt) throws InterruptedException {
            Source<T> source = choice.source();
            message = source.poll(attempt);
            if (message != null) {
                return true;
            }
            Ending ending = source.ending();
            if (ending != null) {
                ending.throwIfFailed(source);
            }
            return ending != null;
        }

        @Override
        boolean complete(Attempt attempt, Stand served) throws InterruptedException {
            attempt.handed = (Stand.ToReceive) served;
            message = choice.source().poll(attempt);
            return message != null;
        }

        @Override
        @SuppressWarnings("NullAway") // which does not see that the handler takes null
        R finish() throws InterruptedException {
            return choice.handler().apply(message);
        }
    }

    static final class Sending<T, R extends @Nullable Object> extends Operation<R> {
        private final Choice.Send<T, ? extends R> choice;
        private final Parcel parcel;

        private Sending(Choice.Send<T, ? extends R> choice, Parcel parcel) {
            this.choice = choice;
            this.parcel = parcel;
        }

        static <T, R extends @Nullable Object> Operation<R> of(Choice.Send<T, ? extends R> choice, Attempt attempt)
                throws InterruptedException {
            return new Sending<>(choice, choice.sink().pack(choice.message(), attempt));
        }

        @Override
        boolean tryPerform(Attempt attempt) throws InterruptedException {
            Sink<T> sink = choice.sink();
            if (!sink.offerUnlessClosed(parcel) && parcel.message() != null) {
                attempt.waitFor(new Stand.ToSend(sink.conduit, parcel.message(), parcel.bits()));
                return false;
            }
            parcel.afterwards().run();
            return true;
        }

        @Override
        boolean complete(Attempt attempt, Stand served) throws InterruptedException {
            parcel.afterwards().run();
            return true;
        }

        @Override
        R finish() throws InterruptedException {
            return choice.handler().apply();
        }
    }
}
