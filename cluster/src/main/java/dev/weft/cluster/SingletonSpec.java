package dev.weft.cluster;

import dev.weft.actor.Actor;
import dev.weft.supervision.ChildSpec;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The immutable description of an actor that runs on one node of the cluster, and stays there until that node goes. Every node
 * that may host it or sends to it joins with it. Its setters act as those of an {@link EntitySpec} do.
 *
 * @param <M> the type of its messages
 */
public final class SingletonSpec<M> {
    final Kind<M> kind;

    private SingletonSpec(Kind<M> kind) {
        this.kind = kind;
    }

    /** As {@link EntitySpec#of}. It starts without waiting for a message, and is never stopped for being idle. */
    public static <M> SingletonSpec<M> of(
            String name, Class<M> messages, Function<Lease, ? extends Actor<M, ?>> factory) {
        return new SingletonSpec<>(Kind.of(name, messages, factory, true));
    }

    /** Has only a node with this role host it. */
    public SingletonSpec<M> role(String role) {
        return new SingletonSpec<>(kind.withRole(role));
    }

    /** As {@link EntitySpec#maxBuffered}. */
    public SingletonSpec<M> maxBuffered(int messages) {
        return new SingletonSpec<>(kind.withBuffer(messages));
    }

    /** As {@link EntitySpec#handOverTimeout}. */
    public SingletonSpec<M> handOverTimeout(Duration time) {
        return new SingletonSpec<>(kind.withHandOver(Objects.requireNonNull(time, "time")));
    }

    /** As {@link EntitySpec#supervise}, but by default it is permanent. */
    public SingletonSpec<M> supervise(UnaryOperator<ChildSpec<M>> change) {
        return new SingletonSpec<>(kind.withSupervision(change));
    }

    @Override
    public String toString() {
        return kind.toString();
    }
}
