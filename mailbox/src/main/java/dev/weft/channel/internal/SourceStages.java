package dev.weft.channel.internal;

import dev.weft.channel.Transform;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The transforms of one receive port. */
public final class SourceStages {
    private SourceStages() {}

    static <F> F given(F function) {
        return Objects.requireNonNull(function, "the function of a transform must not be null");
    }

    static <R> R result(@Nullable R value, String transform) {
        if (value == null) {
            throw new NullPointerException("the function of a " + transform + " gave null, which no channel can carry");
        }
        return value;
    }

    private abstract static class Stage<T, R> extends Source<R> {
        final Source<T> source;

        Stage(Source<T> source) {
            this.source = source;
        }

        @Override
        protected @Nullable Ending ending() {
            return source.ending();
        }

        @Override
        public final void close() {
            source.close();
        }

        @Override
        public final String toString() {
            return source.toString();
        }
    }

    public static final class Mapped<T, R> extends Stage<T, R> {
        private final Transform<? super T, ? extends R> function;

        public Mapped(Source<T> source, Transform<? super T, ? extends R> function) {
            super(source);
            this.function = given(function);
        }

        @Override
        protected @Nullable R poll(Attempt attempt) throws InterruptedException {
            T message = source.poll(attempt);
            return message == null ? null : result(function.apply(message), "map");
        }
    }

    public static final class Filtered<T> extends Stage<T, T> {
        private final Transform.Test<? super T> test;

        public Filtered(Source<T> source, Transform.Test<? super T> test) {
            super(source);
            this.test = given(test);
        }

        @Override
        protected @Nullable T poll(Attempt attempt) throws InterruptedException {
            T message = source.poll(attempt);
            if (message == null || test.accepts(message)) {
                return message;
            }
            attempt.lookAgain();
            return null;
        }
    }

    public static final class Flattened<T, R> extends Stage<T, R> {
        private final Exclusive exclusive = new Exclusive("flatMap");
        private final Transform<? super T, ? extends Iterable<? extends R>> function;

        /** Null unless it has more to give. */
        private volatile @Nullable Iterator<? extends R> rest;

        public Flattened(Source<T> source, Transform<? super T, ? extends Iterable<? extends R>> function) {
            super(source);
            this.function = given(function);
        }

        @Override
        protected @Nullable R poll(Attempt attempt) throws InterruptedException {
            attempt.occupy(exclusive);
            Iterator<? extends R> items = rest;
            if (items == null) {
                T message = source.poll(attempt);
                if (message == null) {
                    return null;
                }
                items = result(function.apply(message), "flatMap").iterator();
                if (!items.hasNext()) {
                    attempt.lookAgain();
                    return null;
                }
            }
            rest = null; // an iterator that throws is given up
            R item = items.next();
            rest = items.hasNext() ? items : null;
            return result(item, "flatMap");
        }

        @Override
        protected @Nullable Ending ending() {
            return rest == null ? source.ending() : null;
        }
    }

    public static final class Reduced<T, R> extends Stage<T, R> {
        private final Exclusive exclusive = new Exclusive("reduce");
        private final Transform.OfTwo<? super R, ? super T, ? extends R> function;
        private R soFar;

        public Reduced(Source<T> source, Transform.OfTwo<? super R, ? super T, ? extends R> function, R initial) {
            super(source);
            this.function = given(function);
            soFar = initial;
        }

        @Override
        protected @Nullable R poll(Attempt attempt) throws InterruptedException {
            attempt.occupy(exclusive);
            T message = source.poll(attempt);
            if (message == null) {
                return null;
            }
            soFar = result(function.apply(soFar, message), "reduce");
            return soFar;
        }
    }

    public static final class Taken<T> extends Stage<T, T> {
        private final Exclusive exclusive = new Exclusive("take");
        private volatile long left;

        public Taken(Source<T> source, long count) {
            super(source);
            if (count < 0) {
                throw new IllegalArgumentException("the count of a take must not be negative, but is " + count);
            }
            left = count;
        }

        @Override
        @SuppressWarnings("NonAtomicVolatileUpdate") // by one strand at a time
        protected @Nullable T poll(Attempt attempt) throws InterruptedException {
            attempt.occupy(exclusive);
            T message = left == 0 ? null : source.poll(attempt);
            if (message != null) {
                left--;
            }
            return message;
        }

        @Override
        protected @Nullable Ending ending() {
            return left == 0 ? Ending.NORMAL : source.ending();
        }
    }
}
