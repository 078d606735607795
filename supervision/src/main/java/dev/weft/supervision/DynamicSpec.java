package dev.weft.supervision;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorSystem;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;

/**
 * The immutable description of a supervisor for many workers of one kind, each started on demand for a key. It restarts
 * them one for one, and stops them all at once.
 *
 * @param <K> the type of the keys, which must be fit for a hash map
 * @param <M> the type of the workers' messages
 */
public final class DynamicSpec<K, M> extends Spec<DynamicSpec<K, M>> {
    final int maxChildren;

    private final Function<? super K, ChildSpec<M>> childFor;

    private DynamicSpec(Terms terms, Function<? super K, ChildSpec<M>> childFor, int maxChildren) {
        super(terms);
        this.childFor = childFor;
        this.maxChildren = maxChildren;
    }

    /** The function describes the child for a key. Callers that race for one key may each call it; one child starts. */
    public static <K, M> DynamicSpec<K, M> of(String name, Function<? super K, ChildSpec<M>> childFor) {
        return new DynamicSpec<>(
                new Terms(name, Terms.UNLIMITED), Objects.requireNonNull(childFor, "childFor"), Integer.MAX_VALUE);
    }

    /** The most children that it has at once, counting those that are starting, restarting or stopping. */
    public DynamicSpec<K, M> maxChildren(int children) {
        require(children > 0, "a limit of at least one child, but got " + children);
        return new DynamicSpec<>(terms, childFor, children);
    }

    /** As {@link SupervisorSpec#maxRestarts}, for all its children together. */
    public DynamicSpec<K, M> maxRestarts(int restarts, Duration period) {
        return withIntensity(restarts, period);
    }

    /** As {@link SupervisorSpec#closeSystemOnGiveUp}. */
    public DynamicSpec<K, M> closeSystemOnGiveUp(boolean close) {
        return with(copy -> copy.closesSystem = close);
    }

    /** Starts it as a root, with no children yet. Waits and throws as {@link SupervisorSpec#start} does. */
    public DynamicSupervisor<K, M> start(ActorSystem system) {
        return new DynamicSupervisor<>(Tree.start(system, this));
    }

    /**
     * Starts it as a part of the calling actor. It stands below that actor in its tree, if there is one, and nobody
     * restarts it. The two are linked, and it is killed when the owner ends, unless the owner has stopped it by then.
     *
     * @throws IllegalStateException if the caller is not the owner, or has started a supervisor of this name before
     */
    public DynamicSupervisor<K, M> startWithin(Actor<?, ?> owner) {
        return new DynamicSupervisor<>(Tree.startWithin(owner, this));
    }

    ChildSpec<M> childFor(K key) {
        ChildSpec<M> child = Objects.requireNonNull(childFor.apply(key), () -> this + " was given null as a child");
        child.check();
        child.checkUnder(AutoShutdown.NEVER);
        return child;
    }

    @Override
    DynamicSpec<K, M> withTerms(Terms changed) {
        return new DynamicSpec<>(changed, childFor, maxChildren);
    }

    @Override
    Actor<?, ?> makeActor(Node node) {
        return new KeyedSupervisor(node, maxChildren);
    }
}
