package dev.weft.supervision;

import dev.weft.actor.Actor;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.internal.TreeHost;
import dev.weft.fiber.Scheduler;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Waits;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;

/** What the nodes of one tree share, and the start of a supervisor that no other supervises. */
final class Tree {
    final TreeHost host;
    final NameIndex index = new NameIndex();

    private final Scheduler clock;
    private final Set<Class<?>> failedListeners = ConcurrentHashMap.newKeySet();
    private volatile boolean closeSystem;

    private Tree(ActorSystem system) {
        host = (TreeHost) Objects.requireNonNull(system, "system");
        clock = system.scheduler();
    }

    static Node start(ActorSystem system, Spec<?> spec) {
        Node root = plant(system, spec);
        root.tree.host.addTree(root.slot);
        return start(root);
    }

    /** The system does not stop such a supervisor when it closes: the owner does, in its turn. */
    static Node startWithin(Actor<?, ?> owner, Spec<?> spec) {
        TreeHost host = (TreeHost) owner.system();
        host.inboxOf(owner); // refuses any other caller
        Node node = host.observerOfCaller() instanceof Life life ? graft(life.node, spec) : plant(owner.system(), spec);
        node.owner = owner.ref();
        owner.link(start(node).ref());
        return node;
    }

    private static Node plant(ActorSystem system, Spec<?> spec) {
        spec.check();
        Node root = new Node(new Tree(system), null, spec, null);
        root.tree.index.add(root);
        return root;
    }

    private static Node graft(Node owner, Spec<?> spec) {
        spec.check();
        if (owner.added(spec.name()) != null) {
            throw new IllegalStateException(
                    owner + " has already started a supervisor named " + Log.quote(spec.name()));
        }
        return owner.add(spec.name(), spec);
    }

    private static Node start(Node top) {
        boolean started = false;
        try {
            Life life = new Life(top, Life.UNHEARD);
            life.begin();
            life.awaitStart().ifPresent(failure -> {
                throw StartException.of(top, failure);
            });
            started = true;
            return top;
        } catch (InterruptedException interrupted) {
            throw Waits.cancelled("the start of " + top, interrupted);
        } finally {
            if (!started) {
                top.takeDown();
                if (!top.isOccupied()) {
                    top.tree.host.removeTree(top.slot);
                }
            }
        }
    }

    /** Goes by its class, since each child of a dynamic supervisor may have an instance of its own. */
    boolean isFirstFailureOf(Object listener) {
        return failedListeners.add(listener.getClass());
    }

    long nanoTime() {
        return clock.nanoTime();
    }

    RandomGenerator random() {
        return clock.random();
    }

    void closeSystemAtEnd() {
        closeSystem = true;
    }

    void onEndOf(Node root) {
        host.removeTree(root.slot);
        if (closeSystem) {
            host.beginClose();
        }
    }
}
