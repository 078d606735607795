package dev.weft.supervision;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorRef;
import dev.weft.actor.internal.ChildSlot;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A place in a running tree. The nodes are made once, from the spec, and so outlive the actors at every level. */
final class Node<M> {
    final Supervisor tree;
    final Terms terms;
    final ChildSlot<M> slot;

    /** Null for a worker. */
    final @Nullable SupervisorSpec spec;

    final List<Node<?>> children;

    private final String path;
    private final ChildSpec.Factory<M> factory;
    private final AtomicLong starts = new AtomicLong();

    private Node(
            Supervisor tree,
            @Nullable Node<?> parent,
            Terms terms,
            @Nullable SupervisorSpec spec,
            Function<Node<M>, ChildSpec.Factory<M>> factory) {
        this.tree = tree;
        this.terms = terms;
        this.spec = spec;
        path = parent == null ? terms.name() : parent.path + "/" + terms.name();
        slot = tree.host.newSlot(path);
        this.factory = factory.apply(this);
        children = spec == null ? List.of() : spec.plantChildren(this);
        if (spec != null) {
            slot.afterEachEnd(this::onSupervisorEnded);
        }
    }

    /** Runs however it ended: also if it was declared dead, or its restart was called off. */
    private void onSupervisorEnded() {
        if (slot.isRetired()) {
            children.forEach(Node::takeDown);
            if (this == tree.root) {
                tree.onRootEnded();
            }
        }
    }

    static <M> Node<M> worker(Node<?> parent, ChildSpec<M> spec) {
        return new Node<>(parent.tree, parent, spec.terms, null, node -> spec.factory);
    }

    static Node<SupervisorActor.Event> supervisor(Supervisor tree, @Nullable Node<?> parent, SupervisorSpec spec) {
        return new Node<>(tree, parent, spec.terms, spec, node -> unused -> new SupervisorActor(node, spec));
    }

    ActorRef<M> ref() {
        return slot.ref();
    }

    /** Starts an actor here and waits for its {@code init()}. Gives the failure, if any, which has been logged. */
    Optional<Throwable> start() throws InterruptedException {
        starts.incrementAndGet();
        Actor<M, ?> actor;
        try {
            actor = factory.make(tree);
        } catch (Throwable thrown) {
            return Optional.of(refused(thrown));
        }
        try {
            if (actor == null) {
                throw new NullPointerException("the supplier of " + this + " returned null");
            }
            return slot.start(actor, terms.scheduler());
        } catch (RuntimeException | OutOfMemoryError thrown) {
            return Optional.of(refused(thrown));
        }
    }

    private Throwable refused(Throwable thrown) {
        Task.current().checkKilled();
        Log.SUPERVISION.log(Level.ERROR, () -> this + " could not start", thrown);
        return thrown;
    }

    /** How many starts were tried after the first. */
    long restarts() {
        return Math.max(0, starts.get() - 1);
    }

    /** This node and all below it, each before its children. */
    List<Node<?>> subtree() {
        if (children.isEmpty()) {
            return List.of(this);
        }
        List<Node<?>> nodes = new ArrayList<>();
        nodes.add(this);
        children.forEach(child -> nodes.addAll(child.subtree()));
        return nodes;
    }

    /** Makes a start pending here and below, so that sends are held from now on. */
    void prepare() throws InterruptedException {
        for (Node<?> node : subtree()) {
            node.slot.prepare();
        }
    }

    /** No restart will come, here or below. Kills whatever a killed supervisor has left running. */
    void takeDown() {
        for (Node<?> node : subtree()) {
            node.slot.retire();
            node.ref().kill();
        }
    }

    @Override
    public String toString() {
        return (spec == null ? "child " : "supervisor ") + Log.quote(path);
    }
}
