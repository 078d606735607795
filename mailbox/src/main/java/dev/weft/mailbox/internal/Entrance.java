package dev.weft.mailbox.internal;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.internal.Alerts;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Spin;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.MessageQueue.Added;
import dev.weft.mailbox.internal.Owner.Loss;
import dev.weft.mailbox.internal.SenderLine.Place;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The senders' side of a {@link Mailbox}, of which it is a superclass only to save an object for each actor.
 *
 * <pre>
 * gate      an offer              left
 * HOLDING   joins the line        by attach or close
 * OPEN      goes to the queue     when a sender joins the line, or by close
 * QUEUEING  finds the box full    when the line empties, or by close
 * CLOSED    is refused            by reopen
 * </pre>
 *
 * Three races are each settled by a volatile write followed by a volatile read on both sides:
 *
 * <ul>
 *   <li>a sender claims, then reads the consumer's state; the consumer goes idle, then looks for claims;
 *   <li>a sender claims, then reads the gate; a closer shuts the gate, then sweeps. Either may do the sweeping;
 *   <li>the consumer releases room, then reads the gate; a sender sets QUEUEING, then looks for room.
 * </ul>
 */
public abstract sealed class Entrance implements Blocker, Inlet permits Mailbox {
    static final byte OPEN = 0;
    static final byte QUEUEING = 1;
    static final byte HOLDING = 2;
    static final byte CLOSED = 3;

    private static final int WORTH_A_PAUSE = 256;
    private static final int PAUSES = 4;

    static final VarHandle CONSUMER = Handles.field(MethodHandles.lookup(), "consumer", Task.class);

    final Owner owner;

    // Set once, before the gate first opens.
    @Nullable
    MailboxConfig config;

    @Nullable
    MessageQueue queue;

    boolean displaces;

    @Nullable
    SenderLine line;

    volatile @Nullable Task consumer;
    volatile byte gate;

    Entrance(Owner owner) {
        this.owner = owner;
    }

    /** Discards all that a closed mailbox holds. */
    abstract void sweep();

    /** Queues a message if there is room, whatever the policy. */
    public Offer offer(Object message) {
        byte seen = gate;
        if (seen == OPEN) {
            Added added = queue().offer(message);
            if (added == Added.NO_ROOM) {
                return Offer.FULL;
            }
            announce(added == Added.FIRST || displaces);
            return Offer.ACCEPTED;
        }
        Offer decided = seen == CLOSED ? Offer.CLOSED : offerAtLine(message);
        return decided != null ? decided : offer(message);
    }

    @Override
    public Offer offer(Object message, long bits) {
        return offer(message);
    }

    /** Null if the gate has opened. Only under the lock does QUEUEING mean that there is no room. */
    private synchronized @Nullable Offer offerAtLine(Object message) {
        if (gate == HOLDING) {
            line().add(new Place(message, null));
            return Offer.ACCEPTED;
        }
        return gate == QUEUEING ? Offer.FULL : null;
    }

    /** Queues a signal behind its sender's earlier messages. A closed mailbox drops it. */
    public void signal(Signal signal) {
        Offer decided = gate == OPEN ? null : signalAtLine(signal);
        if (decided == null) {
            queue().add(signal);
            announce(true);
        } else if (decided == Offer.CLOSED) {
            signal.onDropped();
        }
    }

    /** Null if the signal may go straight to the queue. */
    private synchronized @Nullable Offer signalAtLine(Signal signal) {
        if (gate == HOLDING || (gate == QUEUEING && line().hasCommitted())) {
            line().add(new Place(signal, null));
            return Offer.ACCEPTED;
        }
        return gate == CLOSED ? Offer.CLOSED : null;
    }

    private void announce(boolean wake) {
        if (wake) {
            wakeConsumer();
        }
        if (gate == CLOSED) {
            sweep();
        }
    }

    private void wakeConsumer() {
        Task task = consumer;
        if (task != null) {
            task.wake(this);
        }
    }

    /** Puts a message in line for room, unless more than {@code limit} committed ones would then stand there. */
    synchronized Offer joinLine(Place place, int limit) {
        if (gate == CLOSED) {
            return Offer.CLOSED;
        }
        if (line().committedMessages() >= limit) {
            return Offer.FULL;
        }
        line().add(place);
        gate = QUEUEING;
        admit();
        return Offer.ACCEPTED;
    }

    @Override
    public Offer joinLine(Place place) {
        return joinLine(place, Integer.MAX_VALUE);
    }

    @Override
    public synchronized void leaveLine(Place place) {
        line().withdraw(place);
        admit();
    }

    synchronized void admit() {
        if (gate == QUEUEING) {
            line().admitTo(queue());
            if (line().isEmpty()) {
                gate = OPEN;
            }
            if (queue().hasItems()) {
                wakeConsumer();
            }
        }
    }

    @Override
    public void refuse(Object message, Offer offer) {
        owner.discard(message, offer == Offer.CLOSED ? Loss.CLOSED : Loss.FULL);
        if (offer == Offer.FULL && policy() == OverflowPolicy.THROW) {
            Task task = consumer;
            if (task != null && task.raise(Alerts.OVERFLOWED)) {
                task.nudge();
            }
        }
    }

    @Override
    public @Nullable Task soleConsumer() {
        return consumer;
    }

    /**
     * Gives a consumer that is at work a few microseconds to free a batch of room. Senders that all stood in line at
     * once would each be woken for one message, and the waking would slow the consumer enough to keep them there.
     */
    @Override
    public boolean offerBeforeWaiting(Task sender, Object message) {
        Task task = consumer;
        if (task == sender) {
            throw new QueueCapacityExceededException(owner + " would wait for ever to send to its own full mailbox ("
                    + config() + "). Use trySend or a timer");
        }
        owner.onFull();
        if (config().size() < WORTH_A_PAUSE || task == null || !task.isRunning()) {
            return false;
        }
        for (int i = 0; i < PAUSES; i++) {
            Spin.standBack();
        }
        return offer(message) == Offer.ACCEPTED;
    }

    @Override
    public OverflowPolicy policy() {
        return config().policy();
    }

    @Override
    public Duration backoffTime() {
        return config().backoffTime();
    }

    @Override
    public String toString() {
        return "the mailbox of " + owner + " (" + config + ")";
    }

    @Override
    public boolean isReady() {
        return queue().hasItems();
    }

    @Override
    public String describe() {
        return "a message";
    }

    /** Known once an offer has found the mailbox full, and to its consumer. */
    public MailboxConfig config() {
        return Objects.requireNonNull(config);
    }

    /** For any strand. */
    public synchronized @Nullable MailboxConfig configIfKnown() {
        return config;
    }

    MessageQueue queue() {
        return Objects.requireNonNull(queue);
    }

    SenderLine line() {
        if (line == null) {
            line = new SenderLine();
        }
        return line;
    }
}
