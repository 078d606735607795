package dev.weft.ring;

import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Task;
import dev.weft.ring.internal.Sequencer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The producers that wait for room, in order of arrival. Only the head watches the gates: it writes {@code needed}, goes
 * idle and reads them again, while a consumer moves its gate, fences and reads {@code head}. When the head leaves, it
 * nudges the next. Waiting allocates nothing.
 *
 * <p>A producer that finds room takes it without joining the line, or else threads would take turns to sleep for each
 * event. So that this starves nobody, a head that was woken in vain {@linkplain #isInsisting insists} until it is served.
 */
final class ProducerLine {
    private final Sequencer sequencer;
    private final Closure closure;
    private final Blocker room;
    private final Blocker turn;

    /** Guarded by this object's lock, as are writes of {@code head}. */
    private final Deque<Task> waiting = new ArrayDeque<>();

    private volatile @Nullable Task head;
    private volatile int needed;
    private volatile boolean insisting;

    ProducerLine(String ring, Sequencer sequencer, Closure closure) {
        this.sequencer = sequencer;
        this.closure = closure;
        room = new Wait("room in " + ring, true);
        turn = new Wait("room in " + ring, false);
    }

    /** Whether the room is kept for the head, so that a producer must join the line or give up. */
    boolean isInsisting() {
        return insisting;
    }

    boolean isEmpty() {
        return head == null;
    }

    /** Waits its turn, and claims as {@link Sequencer#tryClaim(int)} does. */
    long claim(Task self, int count) throws InterruptedException {
        join(self);
        try {
            while (head != self) {
                park(self, turn);
            }
            needed = count;
            for (boolean woken = false; ; woken = true) {
                closure.checkOpen();
                long last = sequencer.tryClaim(count);
                if (last != Sequencer.FULL) {
                    return last;
                }
                if (woken) {
                    insisting = true;
                }
                park(self, room);
            }
        } finally {
            leave(self);
        }
    }

    private void park(Task self, Blocker awaited) throws InterruptedException {
        closure.checkOpen();
        self.checkInterrupt();
        self.park(awaited);
    }

    private synchronized void join(Task producer) {
        waiting.add(producer);
        head = waiting.peek();
    }

    private void leave(Task producer) {
        Task next;
        synchronized (this) {
            waiting.remove(producer);
            if (head != producer) {
                return;
            }
            insisting = false;
            next = waiting.peek();
            head = next;
        }
        if (next != null) {
            next.nudge();
        }
    }

    /** Follows the move of a gate, and a fence. */
    void roomWasMade() {
        Task first = head;
        if (first != null) {
            first.wake(room);
        }
    }

    /** Follows the closing of the ring. */
    void wakeAll() {
        List<Task> all;
        synchronized (this) {
            all = List.copyOf(waiting);
        }
        all.forEach(Task::nudge);
    }

    private final class Wait implements Blocker {
        private final String description;
        private final boolean atHead;

        Wait(String description, boolean atHead) {
            this.description = description;
            this.atHead = atHead;
        }

        @Override
        public boolean isReady() {
            return closure.isClosed() || (atHead && sequencer.remainingCapacity() >= needed);
        }

        @Override
        public String describe() {
            return description;
        }
    }
}
