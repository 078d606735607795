package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Spin;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Vyukov's queue. A producer claims by swapping its node into {@code tail}, and publishes by linking the previous tail
 * to it with a release store, which pairs with the consumer's acquire. {@code head} is the node that was polled last.
 * The swap is a compare-and-set, so that a producer can tell when it is contended, and stand back.
 *
 * <p>The consumer clears a node's item, and later goes idle and reads {@code tail}. A producer writes {@code tail}, and
 * then reads the previous item. If that is still there, the consumer has yet to take it, and will then see this one. The
 * same goes for a message in {@code lone}.
 *
 * <p>A message for an empty queue needs no node: it is swapped into {@code lone}, which the consumer empties first. Its
 * sender has seen all nodes polled, its own among them. The consumer reads {@code tail} before {@code lone}, so if it sees
 * a node, it sees what that node's sender put there before.
 *
 * <p>Behind a backlog, a node's item is a {@link Batch}, which later items join. That takes a sixth of the memory, and
 * the two sides stop writing this object. The node counts as polled, and lets go of the batch, with its last item.
 */
sealed class LinkedQueue extends MessageQueue {
    private static final VarHandle HEAD = Handles.field(MethodHandles.lookup(), "head", Node.class);
    private static final VarHandle TAIL = Handles.field(MethodHandles.lookup(), "tail", Node.class);
    private static final VarHandle LONE = Handles.field(MethodHandles.lookup(), "lone", Object.class);
    private static final VarHandle FILLING = Handles.field(MethodHandles.lookup(), "filling", Batch.class);
    private static final VarHandle DRAINING = Handles.field(MethodHandles.lookup(), "draining", Batch.Reader.class);

    /** How many messages must be waiting for the next to begin a batch. */
    static final int BACKLOG_FOR_BATCH = 3;

    // A batch is twice as long as the backlog before it, within these bounds.
    private static final int SHORTEST_BATCH = 16;
    private static final int LONGEST_BATCH = 1024;

    private Node head = new Node(null, 0);

    @SuppressWarnings("UnusedVariable") // through TAIL
    private Node tail = head;

    private volatile @Nullable Object lone;

    /** A short cut to the tail's batch. It may be absent or out of date, since any other batch is closed. */
    @SuppressWarnings("UnusedVariable") // through FILLING
    private @Nullable Batch filling;

    /** Where the consumer is in the batch after the head, once it has begun with it. */
    private Batch.@Nullable Reader draining;

    @Override
    Added offer(Object message) {
        Batch open = (Batch) FILLING.getAcquire(this);
        if (open != null) {
            if (open.tryAdd(message, 1)) {
                return Added.BEHIND_OTHERS;
            }
        } else if ((Node) TAIL.getAcquire(this) == (Node) HEAD.getAcquire(this)
                && lone == null
                && LONE.compareAndSet(this, (Object) null, message)) {
            return Added.FIRST;
        }
        return append(message, 1);
    }

    @Override
    final void add(Signal signal) {
        append(signal, 0);
    }

    private Added append(Object item, int messages) {
        for (; ; Spin.standBack()) {
            Node previous = (Node) TAIL.getAcquire(this);
            if (previous.item() instanceof Batch batch && batch.tryAdd(item, messages)) {
                return Added.BEHIND_OTHERS;
            }
            Node node = nodeAfter(previous.claimedSerial(), item, messages);
            if (TAIL.compareAndSet(this, previous, node)) {
                if (node.item != item) {
                    // Before the link, so that the consumer clears it later.
                    FILLING.setRelease(this, (Batch) node.item);
                }
                Node.NEXT.setRelease(previous, node);
                return previous.item() == null && lone == null ? Added.FIRST : Added.BEHIND_OTHERS;
            }
        }
    }

    private Node nodeAfter(int serial, Object item, int messages) {
        int backlog = serial - ((Node) HEAD.getAcquire(this)).serial;
        if (backlog < BACKLOG_FOR_BATCH) {
            return new Node(item, serial + messages);
        }
        int size = Math.max(SHORTEST_BATCH, 2 * Math.min(backlog, LONGEST_BATCH / 2));
        return new Node(Batch.of(size, item, serial + messages), serial + messages);
    }

    @Override
    final @Nullable Object poll() {
        boolean hasNodes = hasNodes();
        Object message = lone;
        if (message != null) {
            LONE.setRelease(this, (Object) null);
            return message;
        } else if (!hasNodes) {
            return null;
        }
        Batch.Reader reader = draining;
        return reader != null ? pollBatch(reader) : pollNode();
    }

    private Object pollNode() {
        Node node;
        for (int attempt = 0; (node = head.next()) == null; attempt++) {
            Spin.pause(attempt);
        }
        Object item = Objects.requireNonNull(node.item);
        if (item instanceof Batch batch) {
            Batch.Reader reader = new Batch.Reader(batch, head.serial);
            DRAINING.setRelease(this, reader);
            return pollBatch(reader);
        }
        advanceTo(node);
        return item;
    }

    private Object pollBatch(Batch.Reader reader) {
        Object item = reader.take();
        if (reader.tryFinish()) {
            leave(reader);
        }
        return item;
    }

    private void leave(Batch.Reader finished) {
        if ((Batch) FILLING.getAcquire(this) == finished.batch) {
            FILLING.setRelease(this, (Batch) null);
        }
        Node node = Objects.requireNonNull(head.next());
        node.serial = finished.serial;
        advanceTo(node);
        DRAINING.setRelease(this, (Batch.Reader) null);
    }

    private void advanceTo(Node node) {
        Node.ITEM.setRelease(node, (Object) null);
        // A dead node in the old generation would keep all its successors alive.
        Node.NEXT.setRelease(head, (Node) null);
        HEAD.setRelease(this, node);
    }

    @Override
    void release() {}

    @Override
    boolean hasRoom() {
        return true;
    }

    @Override
    final int size() {
        Batch.Reader reader = (Batch.Reader) DRAINING.getAcquire(this);
        int taken = reader != null ? reader.serial : ((Node) HEAD.getAcquire(this)).serial;
        int claimed = ((Node) TAIL.getAcquire(this)).claimedSerial();
        // A reader's serial is read plainly, so another thread may get a value that is newer than the tail's.
        return Math.max(0, claimed - taken) + (lone == null ? 0 : 1);
    }

    @Override
    final boolean hasItems() {
        return hasNodes() || lone != null;
    }

    private boolean hasNodes() {
        return (Node) TAIL.getVolatile(this) != head;
    }

    /** Adds a count of the room in use, which a producer takes before it claims. */
    static final class Bounded extends LinkedQueue {
        private static final VarHandle USED = Handles.field(MethodHandles.lookup(), "used", int.class);

        private final int capacity;
        private volatile int used;

        Bounded(int capacity) {
            this.capacity = capacity;
        }

        @Override
        Added offer(Object message) {
            for (int seen = used; seen < capacity; seen = used) {
                if (USED.compareAndSet(this, seen, seen + 1)) {
                    return super.offer(message);
                }
            }
            return Added.NO_ROOM;
        }

        @Override
        void release() {
            USED.getAndAdd(this, -1);
        }

        @Override
        boolean hasRoom() {
            return used < capacity;
        }
    }

    private static final class Node {
        static final VarHandle NEXT = Handles.field(MethodHandles.lookup(), "next", Node.class);
        static final VarHandle ITEM = Handles.field(MethodHandles.lookup(), "item", Object.class);

        @Nullable
        Object item;

        @SuppressWarnings("UnusedVariable") // through NEXT
        @Nullable
        Node next;

        /** How many messages have been queued up to here. It may wrap, and fills what would be padding. */
        int serial;

        Node(@Nullable Object item, int serial) {
            this.item = item;
            this.serial = serial;
        }

        @Nullable
        Object item() {
            return (Object) ITEM.getVolatile(this);
        }

        @Nullable
        Node next() {
            return (Node) NEXT.getAcquire(this);
        }

        int claimedSerial() {
            return item() instanceof Batch batch ? batch.claimedSerial() : serial;
        }
    }
}
