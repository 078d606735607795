package dev.weft.channel.internal;

import static dev.weft.channel.internal.SourceStages.given;
import static dev.weft.channel.internal.SourceStages.result;

import dev.weft.channel.Transform;
import java.util.Iterator;

/** The transforms of a send port. */
public final class SinkStages {
    private SinkStages() {}

    public static final class Mapped<T, R> extends Sink<T> {
        private final Sink<R> target;
        private final Transform<? super T, ? extends R> function;

        public Mapped(Sink<R> target, Transform<? super T, ? extends R> function) {
            super(target.conduit);
            this.target = target;
            this.function = given(function);
        }

        @Override
        Parcel pack(T message, Attempt attempt) throws InterruptedException {
            return target.pack(result(function.apply(message), "mapSend"), attempt);
        }
    }

    public static final class Filtered<T> extends Sink<T> {
        private final Sink<T> target;
        private final Transform.Test<? super T> test;

        public Filtered(Sink<T> target, Transform.Test<? super T> test) {
            super(target.conduit);
            this.target = target;
            this.test = given(test);
        }

        @Override
        Parcel pack(T message, Attempt attempt) throws InterruptedException {
            return test.accepts(message) ? target.pack(message, attempt) : Parcel.NOTHING;
        }
    }

    public static final class Flattened<T, R> extends Sink<T> {
        private final Sink<R> target;
        private final Transform<? super T, ? extends Iterable<? extends R>> function;

        public Flattened(Sink<R> target, Transform<? super T, ? extends Iterable<? extends R>> function) {
            super(target.conduit);
            this.target = target;
            this.function = given(function);
        }

        @Override
        Parcel pack(T message, Attempt attempt) throws InterruptedException {
            Iterator<? extends R> items =
                    result(function.apply(message), "flatMapSend").iterator();
            if (!items.hasNext()) {
                return Parcel.NOTHING;
            }
            return target.pack(result(items.next(), "flatMapSend"), attempt).then(() -> {
                while (items.hasNext()) {
                    target.deliver(result(items.next(), "flatMapSend"), Long.MAX_VALUE);
                }
            });
        }
    }

    public static final class Reduced<T, R> extends Sink<T> {
        private final Exclusive exclusive = new Exclusive("reduceSend");
        private final Sink<R> target;
        private final Transform.OfTwo<? super R, ? super T, ? extends R> function;
        private R soFar;

        public Reduced(Sink<R> target, Transform.OfTwo<? super R, ? super T, ? extends R> function, R initial) {
            super(target.conduit);
            this.target = target;
            this.function = given(function);
            soFar = initial;
        }

        @Override
        Parcel pack(T message, Attempt attempt) throws InterruptedException {
            attempt.occupy(exclusive);
            R next = result(function.apply(soFar, message), "reduceSend");
            return target.pack(next, attempt).then(() -> soFar = next);
        }
    }
}
