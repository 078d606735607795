package dev.weft.mailbox.internal;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Handles;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.MessageQueue.Added;
import dev.weft.mailbox.internal.Owner.Loss;
import dev.weft.mailbox.internal.SenderLine.Place;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The items sent to one address, in order: the {@link Skipped} ones, the {@link MessageQueue}, then the
 * {@link SenderLine}. It outlives its consumers, of which it has at most one at a time. An item is a {@link Signal}, or
 * else a message, which may be the runtime's envelope around a message and its attachment.
 *
 * <p>An offer through an OPEN gate and a plain poll take no lock. All else holds this object's, which is never held
 * around a call to the owner. Under DISPLACE senders poll too, so there every poll takes the lock.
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
public final class Mailbox implements Blocker {
    private static final byte OPEN = 0;
    private static final byte QUEUEING = 1;
    private static final byte HOLDING = 2;
    private static final byte CLOSED = 3;

    private static final VarHandle CONSUMER = Handles.field(MethodHandles.lookup(), "consumer", Task.class);

    final Owner owner;

    // Set once, before the gate first opens.
    private @Nullable MailboxConfig config;
    private @Nullable MessageQueue queue;
    private boolean displaces;

    private @Nullable Skipped skipped;
    private @Nullable SenderLine line;
    private volatile @Nullable Task consumer;
    private volatile byte gate;
    private volatile boolean overflowed;

    /** An open mailbox. */
    public Mailbox(Owner owner, MailboxConfig config, Task consumer) {
        this.owner = owner;
        build(config);
        CONSUMER.set(this, consumer);
    }

    /** A mailbox that holds whatever is sent until it is {@linkplain #attach attached} to its first consumer. */
    public Mailbox(Owner owner) {
        this.owner = owner;
        gate = HOLDING;
    }

    private void build(MailboxConfig chosen) {
        queue = MessageQueue.of(chosen);
        displaces = chosen.size() > 0 && chosen.policy() == OverflowPolicy.DISPLACE;
        config = chosen;
    }

    // Sending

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

    /** Null if the gate has opened. Only under the lock does QUEUEING mean that there is no room. */
    private synchronized @Nullable Offer offerAtLine(Object message) {
        if (gate == HOLDING) {
            line().add(new Place(message, null));
            return Offer.ACCEPTED;
        }
        return gate == QUEUEING ? Offer.FULL : null;
    }

    /** Queues a signal behind its sender's earlier messages. A closed mailbox ignores it. */
    public void signal(Signal signal) {
        if (gate != OPEN && tryDefer(signal)) {
            return;
        }
        queue().add(signal);
        announce(true);
    }

    private synchronized boolean tryDefer(Signal signal) {
        if (gate == HOLDING || (gate == QUEUEING && line().hasCommitted())) {
            line().add(new Place(signal, null));
            return true;
        }
        return gate == CLOSED;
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

    /** Takes out the place of a cancelled waiter. One that was claimed first stays, and is served. */
    synchronized void leaveLine(Place place) {
        line().withdraw(place);
        admit();
    }

    private synchronized void admit() {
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

    /**
     * Frees the room of the oldest message if the mailbox is still full, and gives that message to be discarded. One
     * that is in hand only loses its room for now, and is discarded if it is then skipped.
     */
    synchronized @Nullable Object displaceOldest() {
        if (gate == CLOSED || queue().hasRoom()) {
            admit();
            return null;
        }
        Candidate oldest = skipped().first(candidate -> candidate.takesRoom);
        while (oldest == null || !oldest.takesRoom) {
            Object item = queue().poll();
            if (item == null) {
                return null;
            }
            oldest = skipped().add(item);
        }
        if (oldest.inHand) {
            skipped().giveUpRoom(oldest);
            release();
            return null;
        }
        remove(oldest);
        return oldest.item;
    }

    /** Makes the consumer's next receive fail. */
    void markOverflowed() {
        if (!overflowed) {
            overflowed = true;
            Task task = consumer;
            if (task != null) {
                task.nudge();
            }
        }
    }

    boolean isConsumedBy(Task task) {
        return consumer == task;
    }

    boolean isBeingConsumed() {
        Task task = consumer;
        return task != null && task.isRunning();
    }

    // Receiving

    /** The oldest item that no selective receive has in hand. */
    public @Nullable Object poll() {
        if (displaces || (skipped != null && !skipped.isEmpty())) {
            return pollUnderLock();
        }
        return pollQueue();
    }

    private @Nullable Object pollQueue() {
        Object item = queue().poll();
        if (item != null && !(item instanceof Signal)) {
            release();
        }
        return item;
    }

    private synchronized @Nullable Object pollUnderLock() {
        Candidate oldest = skipped().firstFreeAfter(null);
        if (oldest == null) {
            return pollQueue();
        }
        remove(oldest);
        return oldest.item;
    }

    private void release() {
        queue().release();
        if (gate == QUEUEING) {
            admit();
        }
    }

    private void remove(Candidate candidate) {
        if (skipped().remove(candidate)) {
            release();
        }
    }

    /** Takes in hand the item after the cursor. The consumer owes a {@link #consume} or a {@link #skip}. */
    public synchronized @Nullable Candidate examineAfter(@Nullable Candidate cursor) {
        Candidate candidate = skipped().firstFreeAfter(cursor);
        if (candidate == null) {
            Object item = queue().poll();
            if (item == null) {
                return null;
            }
            candidate = skipped().add(item);
        }
        candidate.inHand = true;
        return candidate;
    }

    /** Does nothing if the consumer was detached meanwhile. */
    public synchronized void consume(Candidate candidate) {
        if (candidate.linked) {
            remove(candidate);
        }
    }

    /** Leaves an item in its place, in the given form. Does nothing if the consumer was detached meanwhile. */
    public void skip(Candidate candidate, Object item) {
        synchronized (this) {
            if (!candidate.linked) {
                return;
            }
            if (candidate.takesRoom || item instanceof Signal) {
                candidate.item = item;
                candidate.inHand = false;
                return;
            }
            remove(candidate);
        }
        owner.discard(item, Loss.DISPLACED);
    }

    /** Whether no new message can get in until a skipped one is received. For the consumer. */
    public boolean isFullOfSkipped() {
        return skipped != null && !displaces && skipped.roomInUse() == config().size();
    }

    /** Whether a message was refused under THROW since this last answered true. */
    public boolean takeOverflow() {
        if (!overflowed) {
            return false;
        }
        overflowed = false;
        return true;
    }

    @Override
    public boolean isReady() {
        return queue().hasItems();
    }

    @Override
    public String describe() {
        return "a message";
    }

    // Changing hands

    /**
     * Gives the mailbox a consumer. The first one's configuration stays for good.
     *
     * @return whether the consumer inherits a backlog
     */
    public synchronized boolean attach(Task task, MailboxConfig wanted) {
        consumer = task;
        overflowed = false;
        if (config == null) {
            build(wanted);
            gate = gate == CLOSED ? CLOSED : QUEUEING;
            admit();
        }
        return queue().hasItems() || (skipped != null && skipped.roomInUse() > 0);
    }

    /** Ends the consumer's access. It must not be inside a poll. What it has in hand counts as received. */
    public synchronized void detach() {
        CONSUMER.setRelease(this, (Task) null);
        Candidate held;
        while (skipped != null && (held = skipped.first(candidate -> candidate.inHand)) != null) {
            remove(held);
        }
    }

    /** Detaches the consumer, discards every message, frees every waiting sender, and refuses new ones. */
    public void close() {
        synchronized (this) {
            gate = CLOSED;
            detach();
            if (skipped == null && line == null && (queue == null || !queue.hasItems())) {
                return;
            }
        }
        sweep();
    }

    public synchronized void reopen() {
        if (gate == CLOSED) {
            gate = config == null ? HOLDING : QUEUEING; // the closer may not have swept the line yet
            admit();
        }
    }

    private void sweep() {
        List<Place> swept = new ArrayList<>();
        synchronized (this) {
            if (gate != CLOSED) {
                return;
            }
            Object item;
            while (queue != null && (item = poll()) != null) {
                swept.add(new Place(item, null));
            }
            swept.addAll(line().drain());
        }
        for (Place place : swept) {
            if (!(place.item instanceof Signal)) {
                owner.discard(place.item, Loss.CLOSED);
            }
            place.resume();
        }
    }

    /** Known once an offer has found the mailbox full, and to its consumer. */
    public MailboxConfig config() {
        return Objects.requireNonNull(config);
    }

    private MessageQueue queue() {
        return Objects.requireNonNull(queue);
    }

    private Skipped skipped() {
        if (skipped == null) {
            skipped = new Skipped();
        }
        return skipped;
    }

    private SenderLine line() {
        if (line == null) {
            line = new SenderLine();
        }
        return line;
    }
}
