package dev.weft.actor;

import dev.weft.actor.internal.LetterCounts;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** The totals of the actors that share a name. Safe to share. */
final class Tally {
    final String name;

    /** Of those that are down. A live one keeps its own count, so that a receive needs no atomic update. */
    final LongAdder messages = new LongAdder();

    final LongAdder crashes = new LongAdder();
    final LongAdder restarts = new LongAdder();
    final LongAdder pins = new LongAdder();
    final LongAdder stalls = new LongAdder();
    final LetterCounts deadLetters = new LetterCounts();

    private final AtomicLong quietUntil = new AtomicLong();
    private final AtomicLong messagesShown = new AtomicLong();

    Tally(String name) {
        this.name = name;
    }

    /** A reading misses the messages of an actor that ends meanwhile, and must still not fall short of the last. */
    long atLeastAsShown(long counted) {
        return messagesShown.accumulateAndGet(counted, Math::max);
    }

    /** False during the last pause. Spaces out the events of a flood. */
    boolean tryBeginPause(long now, long nanos) {
        long until = quietUntil.get();
        return now >= until && quietUntil.compareAndSet(until, now + nanos);
    }
}
