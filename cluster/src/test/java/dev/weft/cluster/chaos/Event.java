package dev.weft.cluster.chaos;

import dev.weft.actor.AskException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry in the history of a run. A node is the number of a JVM, which is never used again. Times are {@link System#nanoTime},
 * which on Linux is one clock for all processes.
 */
sealed interface Event {
    /** One actor's time as the owner of a key. */
    record Life(int node, int serial, int key, long token) {}

    /** Names a message. Each node numbers what it sends to each key. */
    record Stamp(int node, int key, int number) {}

    record Span(long from, long to) {
        boolean holds(long time) {
            return from <= time && time <= to;
        }

        boolean meets(Span other) {
            return from <= other.to && other.from <= to;
        }
    }

    enum Use {
        LOAD,
        ADD,
        SAVE
    }

    /** A request to the store. The stamp is that of the message behind an {@code ADD}. */
    record Access(Life life, Use use, long value, @Nullable Stamp stamp) {}

    /** The answer to an ask: who has counted it, and as which. */
    record Receipt(Life life, long value) {}

    record Began(Life life, long at) implements Event {}

    record Ended(Life life, long at, boolean leaseHeld) implements Event {}

    /** These stand in the order in which the store carried them out. */
    record Accepted(Access access) implements Event {}

    record Refused(Access access) implements Event {}

    record Sent(Stamp stamp, boolean asks, long at) implements Event {}

    record Answered(Stamp stamp, Receipt receipt, Span span) implements Event {}

    record Failed(Stamp stamp, AskException.Reason reason, long at) implements Event {}

    /** The JVM did not run, by its own account: it was stopped, or the machine was that busy. */
    record Paused(int node, Span span) implements Event {}

    record Killed(int node, Span span) implements Event {}

    record Leaving(int node, long at) implements Event {}

    /** Only planned moves took place in the whole. The cluster was well before and after the part, so what was sent then is due. */
    record Calm(Span whole, Span part) implements Event {}

    static <E extends Event> Stream<E> all(Class<E> type, List<Event> history) {
        return history.stream().filter(type::isInstance).map(type::cast);
    }
}
