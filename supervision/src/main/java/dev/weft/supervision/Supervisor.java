package dev.weft.supervision;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.ReplyTo;
import dev.weft.fiber.internal.Log;
import java.util.List;
import java.util.Objects;

/**
 * A supervisor in a tree that has been started. It stays good across restarts, and is safe to share between threads.
 *
 * <p>Lookups answer at once. They match a spec by its name and kind: anywhere at or below this supervisor or, if there
 * is none, below its nearest ancestor that has one. They throw {@link IllegalArgumentException} if the tree has none,
 * or the nearest are several.
 *
 * <p>{@link #health()} answers at once too. The other methods are requests about this supervisor's own children, and
 * what they change lasts until it is restarted. They wait for it, with no timeout. They throw {@link AskException} if
 * it is down or ends meanwhile, and {@link IllegalStateException} if it is waiting for the caller. Interrupted, they
 * throw {@link java.util.concurrent.CancellationException} and keep the flag.
 */
public final class Supervisor {
    private final Node node;

    Supervisor(Node node) {
        this.node = node;
    }

    static Supervisor above(Node child) {
        for (Node above = child.parent; above != null; above = above.parent) {
            if (above.spec instanceof SupervisorSpec) {
                return new Supervisor(above);
            }
        }
        throw new IllegalStateException(child + " is wired, but has no SupervisorSpec above it to find refs through");
    }

    /** This supervisor's own ref, to watch, stop or kill. Stopping a root stops its tree in order. */
    public ActorRef<?> ref() {
        return node.ref();
    }

    /**
     * Whether this supervisor and all below it are running. It never waits, and takes time in step with the number of
     * children. A child that is down for good does not count, nor does an added one in its first start, unless it
     * retries for ever.
     */
    public Health health() {
        return Checkup.of(node);
    }

    /** Looks up a worker's ref, which stays good across restarts. */
    public <M> ActorRef<M> ref(ChildSpec<M> worker) {
        return node.tree.index.find(node, worker).ref();
    }

    /** Looks up a supervisor. */
    public Supervisor supervisor(SupervisorSpec supervisor) {
        return new Supervisor(node.tree.index.find(node, supervisor));
    }

    /** Looks up a dynamic supervisor. */
    public <K, M> DynamicSupervisor<K, M> supervisor(DynamicSpec<K, M> supervisor) {
        return new DynamicSupervisor<>(node.tree.index.find(node, supervisor));
    }

    /**
     * Adds a last child, and waits until it has started.
     *
     * @throws ChildException if there is a child of that name
     * @throws StartException if it could not start; it is then not added
     * @throws IllegalArgumentException if its settings conflict
     */
    public <M> ActorRef<M> add(ChildSpec<M> worker) {
        return addNode(worker).ref();
    }

    /** As {@link #add(ChildSpec)}. */
    public Supervisor add(SupervisorSpec supervisor) {
        return new Supervisor(addNode(supervisor));
    }

    /** As {@link #add(ChildSpec)}. */
    public <K, M> DynamicSupervisor<K, M> add(DynamicSpec<K, M> supervisor) {
        return new DynamicSupervisor<>(addNode(supervisor));
    }

    private Node addNode(Spec<?> child) {
        child.check();
        child.checkUnder(((SupervisorSpec) node.spec).autoShutdown);
        return Requests.ask(node, (OrderedSupervisor actor, ReplyTo<Node> reply) -> reply.send(actor.add(child)));
    }

    /**
     * Stops a child behind its backlog, or calls off its restart, and waits for its end. It stays as a stopped child,
     * unless it is temporary.
     *
     * @throws ChildException if there is no child of that name
     */
    public void terminate(String name) {
        Objects.requireNonNull(name, "name");
        Life caller = Requests.caller(node);
        for (Node within = caller == null ? null : caller.node; within != null; within = within.parent) {
            if (within.parent == node && within.terms.name.equals(name)) {
                throw new IllegalStateException("a part of " + within
                        + " cannot wait for its end. Have another actor or a fiber make the call");
            }
        }
        Requests.ask(node, (OrderedSupervisor actor, ReplyTo<Boolean> reply) -> {
            actor.terminate(name);
            reply.send(true);
        });
    }

    /**
     * Starts a stopped child again, behind its old ref, and waits for that.
     *
     * @throws ChildException if there is no stopped child of that name
     * @throws StartException if it could not start; it then stays stopped
     */
    public void restart(String name) {
        Objects.requireNonNull(name, "name");
        Requests.ask(node, (OrderedSupervisor actor, ReplyTo<Boolean> reply) -> {
            actor.restart(name);
            reply.send(true);
        });
    }

    /**
     * Forgets a stopped child, and frees its name.
     *
     * @throws ChildException if there is no stopped child of that name
     */
    public void delete(String name) {
        Objects.requireNonNull(name, "name");
        Requests.ask(node, (OrderedSupervisor actor, ReplyTo<Boolean> reply) -> {
            actor.delete(name);
            reply.send(true);
        });
    }

    /** The children, in start order. */
    public List<ChildInfo> children() {
        return Requests.ask(
                node, (OrderedSupervisor actor, ReplyTo<List<ChildInfo>> reply) -> reply.send(actor.list()));
    }

    /** An outline of the tree from here down, for people to read, with each node's restarts so far. */
    @Override
    public String toString() {
        StringBuilder outline = new StringBuilder();
        describe(node, 0, outline);
        return outline.toString().stripTrailing();
    }

    private static void describe(Node node, int depth, StringBuilder outline) {
        outline.append("  ".repeat(depth)).append(Log.quote(node.terms.name));
        List<Node> children =
                node.children().stream().filter(child -> !child.hasLeft()).toList();
        if (node.spec instanceof SupervisorSpec supervisor) {
            outline.append(" (").append(supervisor.strategy).append(')');
        } else if (node.spec instanceof DynamicSpec<?, ?>) {
            outline.append(" (dynamic, children: ").append(children.size()).append(')');
            children = List.of();
        }
        if (node.restarts() > 0) {
            outline.append(", restarts: ").append(node.restarts());
        }
        outline.append('\n');
        children.forEach(child -> describe(child, depth + 1, outline));
    }
}
