package dev.weft.supervision;

import dev.weft.actor.Actor;
import dev.weft.fiber.Suspendable;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The immutable description of a supervised worker.
 *
 * @param <M> the type of the worker's messages
 */
public final class ChildSpec<M> extends Spec<ChildSpec<M>> {
    private static final Duration SHUTDOWN = Duration.ofSeconds(5);

    private final Factory<M> factory;

    private interface Factory<M> {
        @Suspendable
        @Nullable
        Actor<M, ?> make(Node node);
    }

    private ChildSpec(Terms terms, Factory<M> factory) {
        super(terms);
        this.factory = factory;
    }

    /** A permanent child. The supplier runs in the supervisor for every start, and must make a new actor each time. */
    public static <M> ChildSpec<M> of(String name, Supplier<? extends Actor<M, ?>> supplier) {
        Objects.requireNonNull(supplier, "supplier");
        return new ChildSpec<>(new Terms(name, SHUTDOWN), new Factory<>() {
            @Override
            @Suspendable
            public Actor<M, ?> make(Node node) {
                return supplier.get();
            }
        });
    }

    /**
     * As {@link #of}, for an actor that needs the refs of others in its tree, which it finds through its supervisor. They
     * all exist before any child starts, and hold what is sent to them until then.
     */
    public static <M> ChildSpec<M> wired(String name, Function<Supervisor, ? extends Actor<M, ?>> factory) {
        Objects.requireNonNull(factory, "factory");
        return new ChildSpec<>(new Terms(name, SHUTDOWN), new Factory<>() {
            @Override
            @Suspendable
            public Actor<M, ?> make(Node node) {
                return factory.apply(Supervisor.above(node));
            }
        });
    }

    @Override
    ChildSpec<M> withTerms(Terms changed) {
        return new ChildSpec<>(changed, factory);
    }

    @Override
    @Nullable
    Actor<?, ?> makeActor(Node node) {
        return factory.make(node);
    }
}
