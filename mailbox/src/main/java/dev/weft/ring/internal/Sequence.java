package dev.weft.ring.internal;

import dev.weft.fiber.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * A position in a ring, on a cache line of its own. It names the last sequence that its owner has dealt with, so it
 * starts at -1. Each accessor has the memory effects of the {@link VarHandle} mode that it is named after.
 */
public final class Sequence extends Padded.AfterValue {
    private static final VarHandle VALUE = Handles.field(MethodHandles.lookup(), "value", long.class);

    /** Creates a sequence at -1, just before the first slot. */
    public Sequence() {
        value = -1;
    }

    /** Reads the position as a volatile field. */
    public long get() {
        return (long) VALUE.getVolatile(this);
    }

    /** Reads the position, and sees everything that its writer did before setting it. */
    public long getAcquire() {
        return (long) VALUE.getAcquire(this);
    }

    /** Reads the position with no ordering. Only for the sequence's sole writer. */
    public long getPlain() {
        return value;
    }

    /** Sets the position after all earlier reads and writes. A later read may still overtake it. */
    public void setRelease(long position) {
        VALUE.setRelease(this, position);
    }

    /** Sets the position as a volatile field, so that no later volatile read overtakes it. */
    public void setVolatile(long position) {
        VALUE.setVolatile(this, position);
    }

    /** Atomically moves from {@code expected} to {@code position}, with volatile effects, and tells whether it did. */
    public boolean compareAndSet(long expected, long position) {
        return VALUE.compareAndSet(this, expected, position);
    }

    @Override
    public String toString() {
        return Long.toString(get());
    }
}
