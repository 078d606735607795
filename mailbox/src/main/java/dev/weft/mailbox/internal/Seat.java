package dev.weft.mailbox.internal;

import dev.weft.fiber.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Where a strand that waits alone stands in place of a line, so that serving it takes one atomic update and no lock. A
 * queue extends this only to save a load.
 *
 * <p>Whoever takes an entry out of the seat has claimed its waiter, and at once {@linkplain Waiter#serveUnseated serves}
 * it or {@linkplain Waiter#returnToLine returns it to a line}. That update is also the fence before the wake-up: a
 * waiter that goes idle looks at the seat, and if it is no longer there, waits for the few instructions that are left.
 */
public abstract class Seat {
    private static final Object BARRED = new Object();
    private static final VarHandle ENTRY = Handles.field(MethodHandles.lookup(), "entry", Object.class);

    private volatile @Nullable Object entry;

    protected Seat() {}

    /** Null if the seat is free. If it is barred, something that is no waiter's entry. */
    protected final @Nullable Object seated() {
        return entry;
    }

    protected final boolean trySeat(Object newcomer, Waiter waiter) {
        if (entry != null) {
            return false;
        }
        waiter.sitDown(this, newcomer);
        if (ENTRY.compareAndSet(this, (Object) null, newcomer)) {
            return true;
        }
        waiter.returnToLine();
        return false;
    }

    protected final boolean tryUnseat(Object expected) {
        return ENTRY.compareAndSet(this, expected, (Object) null);
    }

    /** Keeps the seat empty until {@link #unbar}, and gives what it held. Both need the queue's lock. */
    protected final @Nullable Object bar() {
        return entry == BARRED ? null : ENTRY.getAndSet(this, BARRED);
    }

    protected final void unbar() {
        ENTRY.setRelease(this, (Object) null);
    }
}
