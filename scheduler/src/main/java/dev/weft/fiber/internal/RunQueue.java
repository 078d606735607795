package dev.weft.fiber.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out queue with one taker at a time. Arrivals pile up in one cell, which the taker empties whole and
 * reverses. A lone arrival needs no node, so it reaches a spinning taker in a single cache line.
 */
final class RunQueue {
    private static final VarHandle TAKEN = Handles.field(MethodHandles.lookup(), "taken", Object.class);

    /** The middle of the array, so that the cell has its cache line to itself. */
    private static final int TOP = 32;

    /** A chain is null, a lone entry, or one of these. */
    private record Link(Object entry, Object rest) {}

    /** Newest first. */
    private final AtomicReferenceArray<@Nullable Object> arrivals = new AtomicReferenceArray<>(2 * TOP);

    /** Oldest first. Written by the taker. */
    private @Nullable Object taken;

    void add(Object entry) {
        Object expected = null;
        Object found;
        while ((found = arrivals.compareAndExchange(TOP, expected, before(entry, expected))) != expected) {
            expected = found;
        }
    }

    @Nullable
    Object poll() {
        Object chain = taken;
        if (chain == null) {
            chain = arrivals.get(TOP) == null ? null : arrivals.getAndSet(TOP, null);
            if (!(chain instanceof Link)) {
                return chain;
            }
            chain = reversed(chain);
        }
        TAKEN.setOpaque(this, chain instanceof Link link ? link.rest : null);
        return chain instanceof Link link ? link.entry : chain;
    }

    /** A hint, for any thread. */
    boolean isEmpty() {
        return TAKEN.getOpaque(this) == null && arrivals.get(TOP) == null;
    }

    private static Object reversed(Object chain) {
        Object result = null;
        for (; chain instanceof Link link; chain = link.rest) {
            result = before(link.entry, result);
        }
        return before(chain, result);
    }

    private static Object before(Object entry, @Nullable Object chain) {
        return chain == null ? entry : new Link(entry, chain);
    }
}
