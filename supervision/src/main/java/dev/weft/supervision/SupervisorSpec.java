package dev.weft.supervision;

import dev.weft.actor.ActorSystem;
import dev.weft.fiber.internal.Log;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The immutable description of a supervisor and all below it. Each setter gives a changed copy. Children start in the
 * order in which they were added, and stop in reverse.
 */
public final class SupervisorSpec {
    private static final Intensity INTENSITY = new Intensity(3, Duration.ofSeconds(5));

    final Terms terms;
    final Strategy strategy;
    final Intensity intensity;
    final boolean closesSystem;

    /** The last child, which points to the one before it, so that adding a child copies none. */
    private final @Nullable Member last;

    private record Member(
            String name,
            Function<Node<?>, Node<?>> plantUnder,
            @Nullable Member previous) {}

    private SupervisorSpec(
            Terms terms, Strategy strategy, Intensity intensity, boolean closesSystem, @Nullable Member last) {
        this.terms = terms;
        this.strategy = strategy;
        this.intensity = intensity;
        this.closesSystem = closesSystem;
        this.last = last;
    }

    private static SupervisorSpec of(String name, Strategy strategy) {
        return new SupervisorSpec(
                new Terms(name, Restart.PERMANENT, Terms.UNLIMITED, null), strategy, INTENSITY, true, null);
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

    public String name() {
        return terms.name();
    }

    /**
     * When more restarts than this fall within the period, the supervisor gives up: it stops its children and ends with
     * {@code Shutdown}, for its own supervisor to handle. The default is 3 in 5 seconds.
     */
    public SupervisorSpec maxRestarts(int restarts, Duration period) {
        if (restarts < 0 || period.isNegative() || period.isZero()) {
            throw new IllegalArgumentException("supervisor " + Log.quote(name()) + " needs zero or more restarts and a"
                    + " positive period, but got " + restarts + " in " + period);
        }
        return new SupervisorSpec(terms, strategy, new Intensity(restarts, period), closesSystem, last);
    }

    /**
     * Adds a worker.
     *
     * @throws IllegalArgumentException if this supervisor has a child of that name
     */
    public SupervisorSpec child(ChildSpec<?> worker) {
        return with(worker.name(), parent -> Node.worker(parent, worker));
    }

    /** As {@link #child(ChildSpec)}, for a supervisor. */
    public SupervisorSpec child(SupervisorSpec supervisor) {
        return with(supervisor.name(), parent -> Node.supervisor(parent.tree, parent, supervisor));
    }

    private SupervisorSpec with(String childName, Function<Node<?>, Node<?>> plantUnder) {
        for (Member member = last; member != null; member = member.previous()) {
            if (member.name().equals(childName)) {
                throw new IllegalArgumentException(
                        "supervisor " + Log.quote(name()) + " already has a child named " + Log.quote(childName));
            }
        }
        return new SupervisorSpec(terms, strategy, intensity, closesSystem, new Member(childName, plantUnder, last));
    }

    /** As {@link ChildSpec#restart}, for when this supervisor is itself a child. */
    public SupervisorSpec restart(Restart restart) {
        return new SupervisorSpec(terms.withRestart(restart), strategy, intensity, closesSystem, last);
    }

    /** As {@link ChildSpec#shutdown}, for when this supervisor is itself a child. The default is no limit. */
    public SupervisorSpec shutdown(Duration timeout) {
        return new SupervisorSpec(terms.withShutdown(timeout), strategy, intensity, closesSystem, last);
    }

    /** Whether this supervisor, as a root, closes its system when it gives up. The default is true. */
    public SupervisorSpec closeSystemOnGiveUp(boolean close) {
        return new SupervisorSpec(terms, strategy, intensity, close, last);
    }

    /**
     * Starts the tree, and waits until every child's {@code init()} has returned.
     *
     * @throws StartException if a child could not start; those before it have been stopped
     * @throws IllegalStateException if the system is closed
     * @throws CancellationException if the caller is interrupted; the tree is killed, and the flag stays set
     */
    public Supervisor start(ActorSystem system) {
        Supervisor tree = new Supervisor(Objects.requireNonNull(system, "system"), this);
        tree.start();
        return tree;
    }

    /** Makes a node for each child, in start order. */
    List<Node<?>> plantChildren(Node<?> parent) {
        List<Node<?>> nodes = new ArrayList<>();
        for (Member member = last; member != null; member = member.previous()) {
            nodes.add(member.plantUnder().apply(parent));
        }
        Collections.reverse(nodes);
        return List.copyOf(nodes);
    }
}
