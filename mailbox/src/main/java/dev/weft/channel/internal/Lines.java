package dev.weft.channel.internal;

import dev.weft.channel.ChannelConfig;
import dev.weft.fiber.internal.Handles;
import dev.weft.mailbox.internal.Chain;
import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.Seat;
import dev.weft.mailbox.internal.SenderLine;
import dev.weft.mailbox.internal.SenderLine.Place;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The half of a {@link Conduit} that holds its lock: the senders, receivers and tickers that stand in line, and closing.
 * Each operation ends in {@link #settle}, which serves whoever can be served: it claims the waiter, and acts for it.
 *
 * <p>With a buffer, a waiter raises its bit in {@code gate} and then looks at the buffer. An operation on the buffer is a
 * full fence, and then reads {@code gate}. So one of them sees the other. One that is already past the gate can take the
 * room or the message that a waiter was claimed for. A sender then stays first in line, with its message as good as sent; a
 * receiver is resumed with nothing, and looks again.
 *
 * <p>In a rendezvous, a strand that waits alone takes the {@link Seat}, with its {@link Place} or {@link Receipt}. Each
 * operation here first bars the seat, and puts what it finds there in its line.
 */
public abstract sealed class Lines extends Seat permits Conduit {
    static final int OPEN = 0;
    static final int SENDERS = 1;
    private static final int RECEIVERS = 2;
    private static final int CLOSED = 4;

    private static final VarHandle GATE = Handles.field(MethodHandles.lookup(), "gate", int.class);

    final ChannelConfig config;

    /** Null in a rendezvous. */
    final @Nullable Buffer buffer;

    volatile int gate;

    private final SenderLine senders = new SenderLine();
    private final Chain<Receipt> receivers = new Chain<>();
    private final Chain<Receipt> tickers = new Chain<>();
    private volatile @Nullable Ending closing;

    Lines(ChannelConfig config, boolean primitive) {
        this.config = config;
        buffer = config.size() == 0 ? null : new Buffer(config, primitive);
    }

    // Senders

    final synchronized Offer offerUnderLock(Object message, long bits) {
        if (closing != null) {
            return Offer.CLOSED;
        }
        gather();
        if (buffer != null && !senders.isEmpty()) {
            settle();
        }
        boolean accepted =
                buffer == null ? tryHandOver(message, bits) : senders.isEmpty() && buffer.tryPut(message, bits);
        settle();
        return accepted ? Offer.ACCEPTED : Offer.FULL;
    }

    private boolean tryHandOver(Object message, long bits) {
        for (Receipt receiver; (receiver = receivers.first()) != null; ) {
            receivers.remove(receiver);
            if (receiver.tryClaim()) {
                receiver.fill(message, bits);
                receiver.resume();
                return true;
            }
        }
        return false;
    }

    final synchronized Offer join(Place sender) {
        if (closing != null) {
            return Offer.CLOSED;
        }
        gather();
        senders.add(sender);
        raise(SENDERS);
        settle();
        return Offer.ACCEPTED;
    }

    public final synchronized void leaveLine(Place sender) {
        gather();
        senders.withdraw(sender);
        settle();
    }

    // Receivers

    final synchronized Receipt takeUnderLock() {
        Receipt receipt = new Receipt(null);
        gather();
        take(receipt);
        settle();
        return receipt;
    }

    /** For a receiver that stands in no other line. False if it got a message, or the channel has ended. */
    final synchronized boolean takeOrJoinUnderLock(Receipt receiver) {
        gather();
        checkNoOtherConsumer(receiver);
        if (take(receiver) || closing != null) {
            settle();
            return false;
        }
        join(receivers, receiver);
        return true;
    }

    final synchronized void join(Receipt receiver) {
        gather();
        checkNoOtherConsumer(receiver);
        join(receivers, receiver);
    }

    final synchronized void leave(Receipt receiver) {
        gather();
        leave(receivers, receiver);
    }

    private void checkNoOtherConsumer(Receipt receiver) {
        Receipt other = receivers.first();
        if (other != null && other.waiter != receiver.waiter && config.isSingleConsumer()) {
            throw new IllegalStateException(this + " was made for a single consumer, and one is already waiting");
        }
    }

    private boolean take(Receipt into) {
        if (buffer != null && buffer.tryTake(into)) {
            return true;
        }
        Place sender = senders.takeFirstNotOf(into.waiter);
        if (sender == null) {
            return false;
        }
        into.fill(sender.item, sender.bits);
        sender.resume();
        return true;
    }

    // Tickers

    final synchronized void joinAsTicker(Receipt ticker) {
        join(tickers, ticker);
    }

    final synchronized void leaveAsTicker(Receipt ticker) {
        leave(tickers, ticker);
    }

    final synchronized void wakeTickers() {
        wakeTickers(Long.MAX_VALUE);
        settle();
    }

    private void wakeTickers(long upTo) {
        for (Receipt ticker = tickers.first(), next; ticker != null; ticker = next) {
            next = ticker.next();
            if (ticker.bits <= upTo) {
                tickers.remove(ticker);
                if (ticker.tryClaim()) {
                    ticker.resume();
                }
            }
        }
    }

    // All lines

    private void gather() {
        if (buffer == null) {
            Object found = bar();
            if (found instanceof Place sender) {
                sender.waiter().returnToLine();
                senders.add(sender);
            } else if (found instanceof Receipt receiver) {
                receiver.waiter().returnToLine();
                receivers.add(receiver);
            }
        }
    }

    private void join(Chain<Receipt> line, Receipt receipt) {
        line.add(receipt);
        raise(RECEIVERS);
        settle();
    }

    private void leave(Chain<Receipt> line, Receipt receipt) {
        if (receipt.isLinked()) {
            line.remove(receipt);
        }
        settle();
    }

    private void raise(int bit) {
        if (buffer != null && (gate & bit) == 0) {
            GATE.setVolatile(this, gate | bit);
        }
    }

    final synchronized void lockAndSettle() {
        settle();
    }

    private void settle() {
        admitSenders();
        if (receivers.first() != null) {
            serveReceivers();
        }
        if (buffer != null && tickers.first() != null) {
            wakeTickers(closing != null ? Long.MAX_VALUE : buffer.head.lastClaimed());
        }
        int next = (senders.isEmpty() ? 0 : SENDERS)
                | (receivers.first() == null && tickers.first() == null ? 0 : RECEIVERS)
                | (closing == null ? 0 : CLOSED);
        if (buffer != null) {
            GATE.setRelease(this, next);
        } else if (next == OPEN) {
            unbar();
        }
    }

    private void admitSenders() {
        if (buffer != null && !senders.isEmpty() && closing == null) {
            senders.admitTo(buffer);
        }
    }

    private void serveReceivers() {
        for (Receipt receiver = receivers.first(), next; receiver != null; receiver = next) {
            next = receiver.next();
            if (closing != null || (buffer != null && !buffer.isEmpty()) || senders.hasOneNotOf(receiver.waiter)) {
                receivers.remove(receiver);
                if (receiver.tryClaim()) {
                    take(receiver);
                    receiver.resume();
                }
                admitSenders();
            } else if (senders.isEmpty()) {
                return;
            } // else a select is on both sides, and may be of use to the next receiver
        }
    }

    // Closing

    /** The buffer is sealed before anyone can learn of the closing, so that no message comes after the end. */
    public final synchronized void close(Ending ending) {
        if (closing != null) {
            return;
        }
        gather();
        if (buffer != null) {
            raise(CLOSED);
            buffer.tail.seal();
        }
        closing = ending;
        senders.refuseWaiters();
        settle();
    }

    /** Null while the channel is open. */
    final @Nullable Ending closing() {
        return closing;
    }

    /** Null until the channel is closed and its last message is taken. */
    public final @Nullable Ending ending() {
        return closing == null ? null : endingUnderLock();
    }

    private synchronized @Nullable Ending endingUnderLock() {
        return senders.isEmpty() && (buffer == null || buffer.isEmpty()) ? closing : null;
    }
}
