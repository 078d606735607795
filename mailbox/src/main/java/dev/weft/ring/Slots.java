package dev.weft.ring;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The preallocated events, and which of them are discarded: claimed by a producer that then failed to fill them, and
 * published only so that consumers can pass. A mark is written before its sequence is published, and names that
 * sequence, so it needs no clearing. Consumers read the marks only while {@code lastDiscarded} is ahead of them.
 */
final class Slots<E> {
    /** Only the factory fills it. */
    final E[] events;

    /** For each slot, one more than the last sequence that was discarded there. */
    private final long[] marks;

    private final AtomicLong lastDiscarded = new AtomicLong(-1);

    @SuppressWarnings("unchecked")
    Slots(String ring, int size, Supplier<? extends E> factory) {
        events = (E[]) new Object[size];
        for (int i = 0; i < size; i++) {
            events[i] = Objects.requireNonNull(factory.get(), () -> "The event factory of " + ring + " returned null");
            if (i > 0 && events[i] == events[i - 1]) {
                throw new IllegalArgumentException("The event factory of " + ring
                        + " returned the same object twice, but each slot needs an event of its own");
            }
        }
        marks = new long[size];
    }

    E get(long sequence) {
        return get(events, sequence);
    }

    /** For a loop that keeps the array at hand. */
    static <E> E get(E[] events, long sequence) {
        return events[(int) sequence & (events.length - 1)];
    }

    void discard(long first, long last) {
        for (long sequence = first; sequence <= last; sequence++) {
            marks[(int) sequence & (marks.length - 1)] = sequence + 1;
        }
        lastDiscarded.accumulateAndGet(last, Math::max);
    }

    boolean isDiscarded(long sequence) {
        return sequence <= lastDiscarded.get() && marks[(int) sequence & (marks.length - 1)] == sequence + 1;
    }

    /** The end of the run from {@code first}, up to {@code last}, whose events are all discarded or all good. */
    long endOfLike(long first, long last) {
        if (first > lastDiscarded.get()) {
            return last;
        }
        boolean discarded = isDiscarded(first);
        long end = first;
        while (end < last && isDiscarded(end + 1) == discarded) {
            end++;
        }
        return end;
    }
}
