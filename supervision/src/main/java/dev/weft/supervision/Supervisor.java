package dev.weft.supervision;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.TreeHost;
import dev.weft.fiber.internal.Log;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** A supervision tree that has been started. Safe to share between threads. */
public final class Supervisor {
    final TreeHost host;
    final Node<?> root;

    private final Map<String, List<Node<?>>> byName;
    private volatile boolean closeSystem;

    Supervisor(ActorSystem system, SupervisorSpec spec) {
        host = (TreeHost) system;
        root = Node.supervisor(this, null, spec);
        byName = root.subtree().stream().collect(Collectors.groupingBy(node -> node.terms.name()));
    }

    void start() {
        host.addTree(root.slot);
        boolean started = false;
        try {
            Optional<Throwable> failure = root.start();
            if (failure.isPresent()) {
                FailedStart failed = FailedStart.of(root, failure.get());
                throw new StartException(String.valueOf(failed.getMessage()), failed.getCause());
            }
            started = true;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the start of " + root + " was interrupted");
        } finally {
            if (!started) {
                root.takeDown();
            }
        }
    }

    void closeSystemAtEnd() {
        closeSystem = true;
    }

    void onRootEnded() {
        host.removeTree(root.slot);
        if (closeSystem) {
            host.beginClose();
        }
    }

    /**
     * The ref of the worker that has this spec's name, anywhere in the tree. It stays good across restarts.
     *
     * @throws IllegalArgumentException if no worker has that name, or several do
     */
    @SuppressWarnings("unchecked") // matched by name, as documented
    public <M> ActorRef<M> ref(ChildSpec<M> worker) {
        return (ActorRef<M>) find(worker.name(), "worker", false);
    }

    /** As {@link #ref(ChildSpec)}, for a supervisor, which takes no messages but can be watched, stopped and killed. */
    public ActorRef<?> ref(SupervisorSpec supervisor) {
        return find(supervisor.name(), "supervisor", true);
    }

    /** The ref of the root. Stopping it stops the tree in order, and {@code LocalActor.join} waits for that. */
    public ActorRef<?> ref() {
        return root.ref();
    }

    private ActorRef<?> find(String name, String kind, boolean supervisor) {
        List<Node<?>> found = byName.getOrDefault(name, List.of()).stream()
                .filter(node -> (node.spec != null) == supervisor)
                .toList();
        if (found.size() != 1) {
            throw new IllegalArgumentException(
                    found.isEmpty()
                            ? root + " has no " + kind + " named " + Log.quote(name)
                            : "the name " + Log.quote(name) + " is ambiguous in " + root + ": " + found);
        }
        return found.get(0).ref();
    }

    /** An outline of the tree for people to read, with each node's restarts so far. */
    @Override
    public String toString() {
        StringBuilder outline = new StringBuilder();
        describe(root, 0, outline);
        return outline.toString().stripTrailing();
    }

    private static void describe(Node<?> node, int depth, StringBuilder outline) {
        outline.append("  ".repeat(depth)).append(Log.quote(node.terms.name()));
        if (node.spec != null) {
            outline.append(" (").append(node.spec.strategy).append(')');
        }
        if (node.restarts() > 0) {
            outline.append(", restarts: ").append(node.restarts());
        }
        outline.append('\n');
        node.children.forEach(child -> describe(child, depth + 1, outline));
    }
}
