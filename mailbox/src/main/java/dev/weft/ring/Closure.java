package dev.weft.ring;

import dev.weft.ring.RingClosedException.Reason;
import dev.weft.ring.internal.Sequencer;
import dev.weft.ring.internal.SingleProducerSequencer;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Whether a ring is closed, why, and where its events end.
 *
 * <p>The end is the highest claim that someone read after seeing the ring closed; the first to offer one fixes it. A
 * producer asks for the end after it has claimed, and a consumer after it has seen a publication. So a sequence that
 * either let pass while the ring looked open is within the end, and one beyond the end is refused by both.
 *
 * <p>That needs a fence between a producer's claim and its asking. A claim among several producers is one, and so is
 * the look for sleeping consumers. A single producer whose consumers poll has neither, and must not race a shutdown.
 */
final class Closure {
    /** The end of a ring that is open. */
    static final long OPEN = Long.MAX_VALUE;

    private final String ring;
    private final Sequencer sequencer;
    private final AtomicLong end = new AtomicLong(OPEN);
    private volatile @Nullable Why why;

    /**
     * The sequencer, while it is all that a thread must heed to claim and publish: there is one producer, nobody to
     * wake, and the ring is open. One read thus stands for five, which were a third of the cost of an event.
     */
    volatile @Nullable SingleProducerSequencer shortcut;

    private record Why(
            Reason reason, String words, @Nullable Throwable cause) {}

    Closure(String ring, Sequencer sequencer) {
        this.ring = ring;
        this.sequencer = sequencer;
    }

    /** The first reason stands, unless a failure follows it. Tells whether this one now stands. */
    synchronized boolean close(Reason reason, String words, @Nullable Throwable cause) {
        Why earlier = why;
        if (earlier != null && (reason != Reason.FAILED || earlier.reason() == Reason.FAILED)) {
            return false;
        }
        shortcut = null;
        why = new Why(reason, words, cause);
        fixEnd();
        return true;
    }

    boolean isClosed() {
        return why != null;
    }

    boolean hasFailed() {
        Why closed = why;
        return closed != null && closed.reason() == Reason.FAILED;
    }

    /** The last sequence that consumers may handle. */
    long end() {
        return why == null ? OPEN : fixEnd();
    }

    private long fixEnd() {
        if (end.get() == OPEN) {
            end.compareAndSet(OPEN, sequencer.claimed());
        }
        return end.get();
    }

    void checkOpen() {
        Why closed = why;
        if (closed != null) {
            throw refusal(closed);
        }
    }

    /** Refuses a sequence that was claimed too late. */
    void checkAdmitted(long sequence) {
        Why closed = why;
        if (closed != null && sequence > fixEnd()) {
            throw refusal(closed);
        }
    }

    private RingClosedException refusal(Why closed) {
        return new RingClosedException(ring + " is closed: " + closed.words(), closed.reason(), closed.cause());
    }
}
