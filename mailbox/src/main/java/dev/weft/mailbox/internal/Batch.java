package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Spin;
import dev.weft.ring.internal.Sequence;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * A run of messages in one node of a {@link LinkedQueue}. A producer claims a slot by counting up, and publishes with a
 * release store into it.
 *
 * <p>It is closed when it is full, when a node is to follow it, and by the consumer on taking the last message that is
 * claimed. So while it is open it holds a message, and whoever gets a slot is sure that the consumer will come to it.
 */
final class Batch {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final long CLOSED = 1L << 32;

    /** How many messages had been queued before its first. */
    private final int base;

    private final @Nullable Object[] slots;

    /** A count, and the bit CLOSED. */
    private final Sequence claimed = new Sequence();

    private final Sequence taken = new Sequence();

    Batch(int base, int size, Object first) {
        this.base = base;
        slots = new Object[size];
        slots[0] = first;
        claimed.setRelease(1);
        taken.setRelease(0);
    }

    boolean tryAdd(Object message) {
        for (long seen; (seen = claimed.get()) < slots.length; Spin.standBack()) {
            if (claimed.compareAndSet(seen, seen + 1)) {
                SLOT.setRelease(slots, (int) seen, message);
                return true;
            }
        }
        return false;
    }

    void close() {
        long seen;
        do {
            seen = claimed.get();
        } while (seen < slots.length && !claimed.compareAndSet(seen, seen | CLOSED));
    }

    /** The consumer then owes a {@link #tryFinish}. */
    Object take() {
        int index = (int) taken.getPlain();
        Object message;
        for (int attempt = 0; (message = (Object) SLOT.getAcquire(slots, index)) == null; attempt++) {
            Spin.pause(attempt);
        }
        slots[index] = null;
        taken.setRelease(index + 1L);
        return message;
    }

    /** Closes it, unless another message is claimed. A look at the next slot mostly spares the producers' cache line. */
    boolean tryFinish() {
        int next = (int) taken.getPlain();
        if (next == slots.length) {
            return true;
        }
        return (Object) SLOT.getAcquire(slots, next) == null
                && (claimed.compareAndSet(next, next | CLOSED) || (int) claimed.get() == next);
    }

    /** How many messages the queue has been given, up to the latest here. */
    int claimedSerial() {
        return base + (int) claimed.get();
    }

    int takenSerial() {
        return base + (int) taken.getAcquire();
    }
}
