package dev.weft.channel.internal;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.TickerPort;
import dev.weft.mailbox.internal.Waiter;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Reads a ring without taking from it. A slot is emptied or reused only after its sequence is taken, so what was read from
 * it is good if that sequence is still not taken afterwards.
 */
public final class Ticker<T> extends Source<T> implements TickerPort<T> {
    private final Exclusive exclusive = new Exclusive("ticker");
    private final Conduit<T> conduit;
    private final Segment ring;
    private volatile long next;
    private volatile long missed;
    private volatile boolean closed;

    public Ticker(Conduit<T> conduit) {
        Segment head = conduit.head();
        if (head == null || conduit.config.size() < 0 || conduit.policy() != OverflowPolicy.DISPLACE) {
            throw new IllegalArgumentException("a ticker needs a positive size and DISPLACE, unlike " + conduit);
        }
        this.conduit = conduit;
        ring = head;
        next = ring.lastTaken() + 1;
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // by one strand at a time
    protected @Nullable T poll(Attempt attempt) {
        attempt.occupy(exclusive);
        while (!closed && !attempt.holdsMessage()) {
            long sequence = Math.max(next, ring.lastTaken() + 1);
            if (sequence != next) {
                missed += sequence - next;
                next = sequence;
            }
            if (!ring.awaitPublished(sequence)) {
                if (ending() == null) {
                    attempt.waitFor(new Watching());
                }
                return null;
            }
            Object object = ring.objectAt(sequence);
            long bits = ring.bitsAt(sequence);
            VarHandle.acquireFence();
            if (ring.lastTaken() < sequence) {
                next = sequence + 1;
                return conduit.message(object, bits);
            }
        }
        return null;
    }

    @Override
    protected @Nullable Ending ending() {
        if (closed) {
            return Ending.NORMAL;
        }
        Ending closing = conduit.closing();
        return closing != null && next > ring.lastClaimed() ? closing : null;
    }

    @Override
    public long missed() {
        return missed;
    }

    @Override
    public void close() {
        closed = true;
        conduit.wakeTickers();
    }

    @Override
    public String toString() {
        return "a ticker of " + conduit;
    }

    private final class Watching extends Stand {
        private @Nullable Receipt receipt;

        Watching() {
            super(Ticker.this.conduit);
        }

        @Override
        boolean join(Waiter waiter) {
            receipt = new Receipt(waiter);
            receipt.fill(null, next);
            conduit.joinAsTicker(receipt);
            return !closed;
        }

        @Override
        void leave() {
            if (receipt != null) {
                conduit.leaveAsTicker(receipt);
            }
        }

        @Override
        boolean wasServed() {
            return false;
        }
    }
}
