package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Spin;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Vyukov's queue. A producer claims by swapping its node into {@code tail}, and publishes by linking the previous tail
 * to it with a release store, which pairs with the consumer's acquire. {@code head} is the node that was polled last.
 * The swap is a compare-and-set, so that a producer can tell when it is contended, and stand back.
 *
 * <p>The consumer clears a node's item, and later goes idle and reads {@code tail}. A producer writes {@code tail}, and
 * then reads the previous item. If that is still there, the consumer has yet to take it, and will then see this one.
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

    /** A batch is as long as the backlog before it, within these bounds. */
    static final int LEAST_BATCH = 32;

    private static final int LONGEST_BATCH = 1024;

    private Node head = new Node(null, 0);

    @SuppressWarnings("UnusedVariable") // through TAIL
    private Node tail = head;

    private volatile @Nullable Object lone;

    @Override
    Added offer(Object message) {
        if ((Node) TAIL.getAcquire(this) == (Node) HEAD.getAcquire(this)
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
            if (previous.item() instanceof Batch batch && batch.tryAdd(item)) {
                return Added.BEHIND_OTHERS;
            }
            Node node = nodeAfter(previous.claimedSerial(), item, messages);
            if (TAIL.compareAndSet(this, previous, node)) {
                Node.NEXT.setRelease(previous, node);
                return previous.item() == null ? Added.FIRST : Added.BEHIND_OTHERS;
            }
        }
    }

    private Node nodeAfter(int serial, Object item, int messages) {
        int backlog = serial - ((Node) HEAD.getAcquire(this)).serial;
        boolean alone = backlog < LEAST_BATCH;
        return new Node(alone ? item : new Batch(serial, Math.min(backlog, LONGEST_BATCH), item), serial + messages);
    }

    @Override
    final @Nullable Object poll() {
        boolean hasNodes = hasNodes();
        Object message = lone;
        if (message != null) {
            LONE.setRelease(this, (Object) null);
            return message;
        }
        return hasNodes ? pollNode() : null;
    }

    private @Nullable Object pollNode() {
        Node last = head;
        Node node;
        for (int attempt = 0; (node = (Node) Node.NEXT.getAcquire(last)) == null; attempt++) {
            Spin.pause(attempt);
        }
        Object item = node.item;
        if (item instanceof Batch batch) {
            item = batch.take();
            if (!batch.tryFinish()) {
                return item;
            }
            node.serial = batch.takenSerial();
            last.serial = node.serial; // for a size() that has read the head already
        }
        Node.ITEM.setRelease(node, (Object) null);
        // A dead node in the old generation would keep all its successors alive.
        Node.NEXT.setRelease(last, (Node) null);
        HEAD.setRelease(this, node);
        return item;
    }

    @Override
    void release() {}

    @Override
    boolean hasRoom() {
        return true;
    }

    @Override
    final int size() {
        Node last = (Node) HEAD.getAcquire(this);
        Node next = (Node) Node.NEXT.getAcquire(last);
        int taken = next != null && next.item() instanceof Batch batch ? batch.takenSerial() : last.serial;
        return ((Node) TAIL.getAcquire(this)).claimedSerial() - taken + (lone == null ? 0 : 1);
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

        int claimedSerial() {
            return item() instanceof Batch batch ? batch.claimedSerial() : serial;
        }
    }
}
