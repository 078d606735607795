package dev.weft.supervision;

import dev.weft.actor.Actor;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.Suspendable;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The immutable description of a supervised worker. Each setter gives a changed copy.
 *
 * @param <M> the type of the worker's messages
 */
public final class ChildSpec<M> {
    private static final Duration SHUTDOWN = Duration.ofSeconds(5);

    final Terms terms;
    final Factory<M> factory;

    /** Makes each incarnation of a child. */
    interface Factory<M> {
        @Suspendable
        @Nullable
        Actor<M, ?> make(Supervisor tree);
    }

    private ChildSpec(Terms terms, Factory<M> factory) {
        this.terms = terms;
        this.factory = factory;
    }

    /** A permanent child. The supplier runs in the supervisor for every start, and must make a new actor each time. */
    public static <M> ChildSpec<M> of(String name, Supplier<? extends Actor<M, ?>> supplier) {
        Objects.requireNonNull(supplier, "supplier");
        return withDefaults(name, new Factory<>() {
            @Override
            @Suspendable
            public Actor<M, ?> make(Supervisor tree) {
                return supplier.get();
            }
        });
    }

    /**
     * As {@link #of}, for an actor that needs the refs of others in its tree. They all exist before any child starts,
     * and hold what is sent to them until then.
     */
    public static <M> ChildSpec<M> wired(String name, Function<Supervisor, ? extends Actor<M, ?>> factory) {
        Objects.requireNonNull(factory, "factory");
        return withDefaults(name, new Factory<>() {
            @Override
            @Suspendable
            public Actor<M, ?> make(Supervisor tree) {
                return factory.apply(tree);
            }
        });
    }

    private static <M> ChildSpec<M> withDefaults(String name, Factory<M> factory) {
        return new ChildSpec<>(new Terms(name, Restart.PERMANENT, SHUTDOWN, null), factory);
    }

    public String name() {
        return terms.name();
    }

    public ChildSpec<M> restart(Restart restart) {
        return new ChildSpec<>(terms.withRestart(restart), factory);
    }

    /** How long the child may take to stop before it is killed. Zero kills it at once. The default is 5 seconds. */
    public ChildSpec<M> shutdown(Duration timeout) {
        return new ChildSpec<>(terms.withShutdown(timeout), factory);
    }

    /** Runs the child on this scheduler in place of the system's. */
    public ChildSpec<M> scheduler(Scheduler scheduler) {
        return new ChildSpec<>(terms.withScheduler(scheduler), factory);
    }
}
