package dev.weft.fiber.internal;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * A first-in, first-out queue with one taker at a time. Arrivals pile up in one cell, which the taker empties whole and
 * reverses. A lone arrival needs no node, and is cleared only by the next poll, so it reaches a spinning taker in one
 * transfer of a cache line.
 */
final class RunQueue {
    // The arrivals have a cache line to themselves, and so has the taker.
    /** A chain, newest first. */
    private static final int ARRIVALS = 32;

    /** A chain, oldest first. */
    private static final int TAKEN = 64;

    /** The oldest of the arrivals, if it has been given out already. */
    private static final int LENT = 65;

    /** A chain is null, a lone entry, or one of these. */
    private record Link(Object entry, Object rest) {}

    private final AtomicReferenceArray<@Nullable Object> cells = new AtomicReferenceArray<>(96);

    void add(Object entry) {
        Object expected = null;
        Object found;
        while ((found = cells.compareAndExchange(ARRIVALS, expected, before(entry, expected))) != expected) {
            expected = found;
        }
    }

    @Nullable
    Object poll() {
        Object chain = cells.getPlain(TAKEN);
        if (chain == null) {
            chain = cells.get(ARRIVALS);
            if (chain == null) {
                return null;
            }
            boolean lent = cells.getPlain(LENT) != null;
            if (!lent && !(chain instanceof Link)) {
                cells.setOpaque(LENT, chain);
                return chain;
            }
            cells.setOpaque(LENT, null);
            chain = reversed(cells.getAndSet(ARRIVALS, null), lent);
        }
        cells.setOpaque(TAKEN, chain instanceof Link link ? link.rest : null);
        return chain instanceof Link link ? link.entry : chain;
    }

    /** A hint, for any thread. */
    boolean isEmpty() {
        return cells.getOpaque(TAKEN) == null && cells.get(ARRIVALS) == cells.getOpaque(LENT);
    }

    private static @Nullable Object reversed(@Nullable Object chain, boolean withoutOldest) {
        Object result = null;
        for (; chain instanceof Link link; chain = link.rest) {
            result = before(link.entry, result);
        }
        return withoutOldest || chain == null ? result : before(chain, result);
    }

    private static Object before(Object entry, @Nullable Object chain) {
        return chain == null ? entry : new Link(entry, chain);
    }
}
