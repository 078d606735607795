package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The fibers that a brisk carrier keeps to itself, oldest first. Like the run-next slot it is written without fences,
 * and the watchdog may empty a place. If both take the same fiber, its state word gives the turn to one of them.
 */
final class LocalQueue {
    /** As many of the longest brisk turns as fit in a time slice. */
    static final int CAPACITY = 1024;

    private static final VarHandle PLACE = MethodHandles.arrayElementVarHandle(Task[].class);

    private final @Nullable Task[] places = new Task[CAPACITY];
    private int head;
    private int tail;

    boolean isEmpty() {
        return head == tail;
    }

    int size() {
        return tail - head;
    }

    boolean tryAdd(Task fiber) {
        if (size() == CAPACITY) {
            return false;
        }
        int index = tail++ & (CAPACITY - 1);
        fiber.place = (short) index;
        PLACE.setRelease(places, index, fiber);
        return true;
    }

    /** Empties the fiber's place, which counts towards the size until a poll passes it. */
    boolean tryRemove(Task fiber) {
        int index = fiber.place;
        if (places[index] != fiber) {
            return false;
        }
        places[index] = null;
        return true;
    }

    @Nullable
    Task poll() {
        while (head != tail) {
            int index = head++ & (CAPACITY - 1);
            Task fiber = places[index];
            if (fiber != null) {
                places[index] = null;
                return fiber;
            }
        }
        return null;
    }

    /** Gives away the oldest. */
    void shareAllBut(int kept, SharedQueue shared) {
        for (Task fiber; size() > kept && (fiber = poll()) != null; ) {
            shared.add(fiber);
        }
    }

    /** Unlike the other methods, this is for any thread. */
    void shareAll(SharedQueue shared) {
        int oldest = head; // only a hint for the order
        for (int i = 0; i < CAPACITY; i++) {
            int index = (oldest + i) & (CAPACITY - 1);
            Task fiber = (Task) PLACE.getAcquire(places, index);
            if (fiber != null && PLACE.compareAndSet(places, index, fiber, (Task) null)) {
                shared.add(fiber);
            }
        }
    }
}
