package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Spin;
import dev.weft.ring.internal.Sequence;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A run of items in one node of a {@link LinkedQueue}. A producer claims a slot by counting up, and publishes with a
 * release store into it.
 *
 * <p>It is closed when it is full, and by the consumer on taking the last item that is claimed. So while it is open it
 * holds an item, and whoever gets a slot is sure that the consumer will come to it.
 */
final class Batch {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final int CLOSED = 1 << 30;

    private final @Nullable Object[] slots;

    // The low half of each counts slots, and the high half is the queue's serial, which leaves signals out.
    private final Sequence claimed = new Sequence();
    private final Sequence taken = new Sequence();

    /** @param serial how many messages have been queued before it */
    Batch(int serial, int size, Object first) {
        slots = new Object[size];
        slots[0] = first;
        taken.setRelease((long) serial << Integer.SIZE);
        claimed.setRelease(taken.getPlain() + stepFor(first));
    }

    private static long stepFor(Object item) {
        return item instanceof Signal ? 1 : 1 + (1L << Integer.SIZE);
    }

    /** False if it is closed. */
    boolean tryAdd(Object item) {
        long step = stepFor(item);
        for (long seen = claimed.get(); (int) seen < slots.length; seen = claimed.get()) {
            if (claimed.compareAndSet(seen, seen + step)) {
                SLOT.setRelease(slots, (int) seen, item);
                return true;
            }
            Spin.standBack();
        }
        return false;
    }

    /** The consumer then owes a {@link #tryFinish}. */
    Object take() {
        long position = taken.getPlain();
        Object item;
        for (int attempt = 0; (item = (Object) SLOT.getAcquire(slots, (int) position)) == null; attempt++) {
            Spin.pause(attempt);
        }
        slots[(int) position] = null;
        taken.setRelease(position + stepFor(item));
        return item;
    }

    /** Closes it, unless another item is claimed. A look at the next slot mostly spares the producers' cache line. */
    boolean tryFinish() {
        long position = taken.getPlain();
        return (int) position == slots.length
                || ((Object) SLOT.getAcquire(slots, (int) position) == null
                        && claimed.compareAndSet(position, position | CLOSED));
    }

    int claimedSerial() {
        return (int) (claimed.get() >> Integer.SIZE);
    }

    int takenSerial() {
        return (int) (taken.getAcquire() >> Integer.SIZE);
    }
}
