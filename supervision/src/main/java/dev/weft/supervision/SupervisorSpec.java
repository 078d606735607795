package dev.weft.supervision;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorSystem;
import dev.weft.fiber.internal.Log;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The immutable description of a supervisor and all below it. Children start in the order in which they were added, and
 * stop in reverse.
 */
public final class SupervisorSpec extends Spec<SupervisorSpec> {
    final Strategy strategy;
    final AutoShutdown autoShutdown;

    /** The last child, which points to the one before it, so that adding a child copies none. */
    private final @Nullable Member last;

    /** {@code names} has those of the {@code count} children up to here, and perhaps later ones. It is its own lock. */
    private record Member(Spec<?> spec, @Nullable Member previous, int count, Set<String> names) {}

    private SupervisorSpec(Terms terms, Strategy strategy, AutoShutdown autoShutdown, @Nullable Member last) {
        super(terms);
        this.strategy = strategy;
        this.autoShutdown = autoShutdown;
        this.last = last;
    }

    private static SupervisorSpec of(String name, Strategy strategy) {
        return new SupervisorSpec(new Terms(name, Terms.UNLIMITED), strategy, AutoShutdown.NEVER, null);
    }

    /** Restarts only the child that ended. */
    public static SupervisorSpec oneForOne(String name) {
        return of(name, Strategy.ONE_FOR_ONE);
    }

    /** Stops the other children too, and restarts them all. */
    public static SupervisorSpec oneForAll(String name) {
        return of(name, Strategy.ONE_FOR_ALL);
    }

    /** Stops the children that were started after the one that ended, and restarts them with it. */
    public static SupervisorSpec restForOne(String name) {
        return of(name, Strategy.REST_FOR_ONE);
    }

    /**
     * When more restarts than this fall within the period, the supervisor gives up: it stops its children and ends with
     * {@code Shutdown}, for its own supervisor to handle. The default is 3 in 5 seconds, and {@link Integer#MAX_VALUE}
     * restarts means no limit.
     */
    public SupervisorSpec maxRestarts(int restarts, Duration period) {
        return withIntensity(restarts, period);
    }

    /** Whether this supervisor, as a root, closes its system when it gives up. The default is true. */
    public SupervisorSpec closeSystemOnGiveUp(boolean close) {
        return with(copy -> copy.closesSystem = close);
    }

    /** When this supervisor stops its children and ends with {@code Shutdown} because its work is done. */
    public SupervisorSpec autoShutdown(AutoShutdown when) {
        return new SupervisorSpec(terms, strategy, Objects.requireNonNull(when, "when"), last);
    }

    /**
     * Adds a worker or a supervisor.
     *
     * @throws IllegalArgumentException if this supervisor has a child of that name, or the child's settings conflict
     */
    public SupervisorSpec child(Spec<?> child) {
        child.check();
        Member member = new Member(child, last, last == null ? 1 : last.count + 1, namesWith(child.name()));
        return new SupervisorSpec(terms, strategy, autoShutdown, member);
    }

    /** The first spec to extend this one takes over its set of names. Any other makes its own. */
    private Set<String> namesWith(String name) {
        if (last != null) {
            synchronized (last.names) {
                if (last.names.size() == last.count && last.names.add(name)) {
                    return last.names;
                }
            }
        }
        Set<String> names = new HashSet<>();
        children().forEach(child -> names.add(child.name()));
        if (!names.add(name)) {
            throw new IllegalArgumentException(this + " already has a child named " + Log.quote(name));
        }
        return names;
    }

    /**
     * Starts the tree, and waits until every child's {@code init()} has returned.
     *
     * @throws StartException if a child could not start; those before it have been stopped
     * @throws IllegalArgumentException if its settings conflict
     * @throws IllegalStateException if the system is closed
     * @throws CancellationException if the caller is interrupted; the tree is killed, and the flag stays set
     */
    public Supervisor start(ActorSystem system) {
        return new Supervisor(Tree.start(system, this));
    }

    /** In start order. */
    List<Spec<?>> children() {
        List<Spec<?>> children = new ArrayList<>();
        for (Member member = last; member != null; member = member.previous()) {
            children.add(member.spec());
        }
        Collections.reverse(children);
        return children;
    }

    @Override
    void check() {
        super.check();
        children().forEach(child -> child.checkUnder(autoShutdown));
    }

    @Override
    SupervisorSpec withTerms(Terms changed) {
        return new SupervisorSpec(changed, strategy, autoShutdown, last);
    }

    @Override
    Actor<?, ?> makeActor(Node node) {
        return new OrderedSupervisor(node, this);
    }
}
