package dev.weft.channel.internal;

import dev.weft.channel.Select;
import dev.weft.channel.Transform;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A case of a select. */
public sealed interface Choice<R extends @Nullable Object> extends Select.Case<R> {
    record Receive<T, R extends @Nullable Object>(Source<T> source, Transform<? super @Nullable T, ? extends R> handler)
            implements Choice<R> {
        public Receive {
            Objects.requireNonNull(handler, "the handler must not be null");
        }
    }

    record Send<T, R extends @Nullable Object>(Sink<T> sink, T message, Transform.OfNone<? extends R> handler)
            implements Choice<R> {
        public Send {
            sink.conduit.checkNotNull(message);
            Objects.requireNonNull(handler, "the handler must not be null");
        }
    }

    record Timeout<R extends @Nullable Object>(long nanos, Transform.OfNone<? extends R> handler) implements Choice<R> {
        public Timeout {
            Objects.requireNonNull(handler, "the handler must not be null");
        }
    }
}
