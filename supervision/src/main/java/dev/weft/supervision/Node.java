package dev.weft.supervision;

import dev.weft.actor.ActorRef;
import dev.weft.actor.internal.Branch;
import dev.weft.actor.internal.ChildSlot;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Log;
import dev.weft.fiber.internal.Task;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in a running tree. <em>Planned</em> children are made with their parent, from its spec, and so outlive the
 * actors at every level. <em>Added</em> ones go down for good with the actor that added them.
 *
 * <p>When an actor ends, what it has left running is killed, and so on downwards. Before anything is started in its
 * place, its supervisor must {@link #reap} it: that orders all of the old lives below it before any new one.
 *
 * <p>Only the actor in this node adds and removes children, or whoever reaps it.
 */
final class Node implements Branch {
    private static final Map<Object, Node> NONE = Map.of();
    private static final VarHandle LATEST = Handles.field(MethodHandles.lookup(), "latest", Life.class);

    final Tree tree;
    final @Nullable Node parent;
    final Spec<?> spec;
    final Terms terms;
    final boolean backsOff;
    final String path;
    final ChildSlot<Object> slot;
    final List<Node> planned;

    /** What an added node is known by. Null for a planned one or a root. */
    final @Nullable Object key;

    /** The actor that started this supervisor as a part of itself, if any. Set before the start. */
    @Nullable
    ActorRef<?> owner;

    /** The latest life that got as far as an actor. */
    volatile @Nullable Life latest;

    /** The present life of its supervisor has let it go. */
    private volatile boolean left;

    /** The path with a star for each added name. */
    private final String place;

    /** Whether there is a listener here or above. */
    private final boolean isHeard;

    private final long serial;
    private long additions;

    /** It has never had a child. */
    private volatile boolean isLeaf;

    private volatile Map<Object, Node> added = NONE;

    /** Exact for its supervisor. Others only print it. */
    private long starts;

    /** Until the next life that gets as far as an actor. Only printed, so it may be seen late. */
    private @Nullable Throwable failedStart;

    Node(Tree tree, @Nullable Node parent, Spec<?> spec, @Nullable Object key) {
        this.tree = tree;
        this.parent = parent;
        this.spec = spec;
        this.key = key;
        terms = spec.terms;
        backsOff = terms.backoff.isSet();
        path = parent == null ? terms.name : parent.path + "/" + terms.name;
        place = parent == null ? path : parent.place + "/" + (key == null ? terms.name : "*");
        isHeard = !terms.listeners.isEmpty() || (parent != null && parent.isHeard);
        serial = parent == null ? 0 : parent.additions;
        slot = tree.host.newSlot(path, place, this);
        planned = spec instanceof SupervisorSpec supervisor
                ? supervisor.children().stream()
                        .map(child -> new Node(tree, this, child, null))
                        .toList()
                : List.of();
        isLeaf = planned.isEmpty();
    }

    @SuppressWarnings("unchecked") // the caller knows the spec
    <M> ActorRef<M> ref() {
        return (ActorRef<M>) slot.ref();
    }

    Node add(Object childKey, Spec<?> childSpec) {
        Task.current().checkKilled();
        if (additions++ == 0) {
            isLeaf = false;
            added = new ConcurrentHashMap<>();
        }
        Node child = new Node(tree, this, childSpec, childKey);
        added.put(childKey, child);
        tree.index.add(child);
        return child;
    }

    @Nullable
    Node added(Object childKey) {
        return added.get(childKey);
    }

    /** Takes an added node out of the tree. A planned one stays, for the next life of its supervisor. */
    void leave() {
        left = true;
        if (parent != null && key != null && parent.added.remove(key, this)) {
            tree.index.remove(this);
        }
    }

    boolean hasLeft() {
        return left;
    }

    /** In start order. */
    List<Node> children() {
        if (added.isEmpty()) {
            return planned;
        }
        List<Node> children = new ArrayList<>(added.values());
        children.sort(Comparator.comparingLong(child -> child.serial));
        children.addAll(0, planned);
        return children;
    }

    /** Whether a start could be made here now, as is usual after a worker's crash. */
    private boolean isClear() {
        return isLeaf && slot.isPrepared();
    }

    boolean isWithin(Node ancestor) {
        return this == ancestor || (parent != null && parent.isWithin(ancestor));
    }

    /** False for a root, and for a supervisor that is a part of an actor. */
    boolean isSupervised() {
        return parent != null && owner == null;
    }

    /** Whether an actor has been started here, and has not ended. */
    boolean isOccupied() {
        Life life = latest;
        return life != null && !life.hasEnded();
    }

    void setLatest(Life life) {
        LATEST.setRelease(this, life);
        failedStart = null;
    }

    void countStart() {
        if (starts++ > 0) {
            slot.onRestart();
        }
    }

    void noteFailedStart(Throwable cause) {
        failedStart = cause;
    }

    @Override
    public @Nullable Throwable lastFailure() {
        Life life = latest;
        return failedStart != null || life == null ? failedStart : life.lastFailure;
    }

    @Override
    public ActorRef<?> address() {
        return ref();
    }

    @Override
    public @Nullable Branch above() {
        return parent;
    }

    @Override
    public List<Node> below() {
        return isLeaf
                ? List.of()
                : Stream.concat(planned.stream(), added.values().stream())
                        .filter(child -> !child.left)
                        .toList();
    }

    @Override
    public long order() {
        return serial;
    }

    @Override
    public @Nullable String kind() {
        if (spec instanceof SupervisorSpec supervisor) {
            return supervisor.strategy + " supervisor";
        }
        return spec instanceof DynamicSpec<?, ?> ? "dynamic supervisor" : null;
    }

    @Override
    public long restarts() {
        return Math.max(0, starts - 1);
    }

    /** Makes a start pending here and below, so that sends are held from now on. */
    void prepare() throws InterruptedException {
        if (isClear()) {
            return;
        }
        slot.prepare();
        for (Node child : planned) {
            child.prepare();
            SupervisorActor.pace();
        }
    }

    /** No restart will come, here or below. An actor that is running here is left to end. */
    void retire() {
        if (slot.retire()) {
            for (Iterator<Node> rest = childrenLastFirst(); rest.hasNext(); ) {
                kill(rest.next());
            }
        }
    }

    /** As {@link #retire}, and kills that actor. */
    void takeDown() {
        retire();
        ref().kill();
    }

    Iterator<Node> childrenLastFirst() {
        return isLeaf ? Collections.emptyIterator() : new ArrayDeque<>(children()).descendingIterator();
    }

    /** Follows the end of the actor here. A planned child is left with a restart pending, unless none will come here. */
    void kill(Node child) {
        if (child.key != null || slot.isRetired()) {
            child.takeDown();
        } else {
            child.ref().kill();
        }
    }

    /** Waits for an actor that has ended or been killed, and for all below it. The system's grace time bounds each. */
    void reap() throws InterruptedException {
        if (isClear()) {
            return;
        }
        slot.awaitEnd(Task.NEVER);
        for (Node child : children()) {
            child.reap();
            if (child.key != null) {
                child.leave();
            } else {
                child.left = false;
            }
            SupervisorActor.pace();
        }
    }

    /** Tells the listeners here and above, the nearest first. */
    void emit(SupervisionEvent event) {
        if (isHeard) {
            tellListeners(event);
        }
    }

    private void tellListeners(SupervisionEvent event) {
        for (Node node = this; node != null; node = node.parent) {
            node.terms.listeners.forEach(listener -> {
                try {
                    Task.current().runShielded(() -> listener.accept(event));
                } catch (Throwable thrown) {
                    if (tree.isFirstFailureOf(listener)) {
                        Log.SUPERVISION.warn(
                                "A listener failed on an event of " + this + ". Its later failures are not logged",
                                thrown);
                    }
                }
            });
        }
    }

    @Override
    public String toString() {
        return spec.describe(path);
    }
}
