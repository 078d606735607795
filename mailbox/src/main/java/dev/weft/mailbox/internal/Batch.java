package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Spin;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A run of items in one node of a {@link LinkedQueue}. A producer claims a slot by counting up, and publishes with a
 * release store into it.
 *
 * <p>It is closed when it is full, and by the consumer on taking the last item that is claimed. So while it is open it
 * holds an item, and whoever gets a slot is sure that the consumer will come to it.
 *
 * <p>The consumer keeps its place in a {@link Reader} that it allocates itself, so the two sides' counts lie on different
 * cache lines with no padding.
 */
final class Batch {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final VarHandle CLAIMED = Handles.field(MethodHandles.lookup(), "claimed", long.class);
    private static final int CLOSED = 1 << 30;

    private final @Nullable Object[] slots;

    /** The low half counts slots, and the high half is the queue's serial, which leaves signals out. */
    private volatile long claimed;

    private Batch(@Nullable Object[] slots, int serial) {
        this.slots = slots;
        CLAIMED.set(this, count(1, serial));
    }

    /** @param serial how many messages have been queued, up to and with the first item */
    static Batch of(int size, Object first, int serial) {
        Object[] slots = new Object[size]; // first, so that its length is not beside the count
        slots[0] = first;
        return new Batch(slots, serial);
    }

    private static long count(int slots, int messages) {
        return ((long) messages << Integer.SIZE) + slots;
    }

    /** False if it is closed. */
    boolean tryAdd(Object item, int messages) {
        for (long seen = claimed; (int) seen < slots.length; seen = claimed) {
            if (CLAIMED.compareAndSet(this, seen, seen + count(1, messages))) {
                SLOT.setRelease(slots, (int) seen, item);
                return true;
            }
            Spin.standBack();
        }
        return false;
    }

    int claimedSerial() {
        return (int) (claimed >> Integer.SIZE);
    }

    /** The consumer's place in a batch. */
    static final class Reader {
        final Batch batch;

        private final @Nullable Object[] slots;
        private int index;

        /** How many of the queue's messages have been taken. Another thread may see it late. */
        int serial;

        Reader(Batch batch, int serial) {
            this.batch = batch;
            this.serial = serial;
            slots = batch.slots;
        }

        /** The consumer then owes a {@link #tryFinish}. */
        Object take() {
            Object item;
            for (int attempt = 0; (item = (Object) SLOT.getAcquire(slots, index)) == null; attempt++) {
                Spin.pause(attempt);
            }
            slots[index++] = null;
            serial += item instanceof Signal ? 0 : 1;
            return item;
        }

        /** Closes the batch, unless another item is claimed. A look at the next slot mostly spares the producers' line. */
        boolean tryFinish() {
            return index == slots.length
                    || ((Object) SLOT.getAcquire(slots, index) == null
                            && CLAIMED.compareAndSet(batch, count(index, serial), count(CLOSED, serial)));
        }
    }
}
