package dev.weft.mailbox.internal;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.mailbox.internal.Owner.Loss;
import dev.weft.mailbox.internal.SenderLine.Place;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The items sent to one address, in order: the {@link Skipped} ones, the {@link MessageQueue}, then the
 * {@link SenderLine}. This is the side on which they leave; they come in by the {@link Entrance}.
 *
 * <p>It outlives its consumers, of which it has at most one at a time. An item is a {@link Signal}, or
 * else a message, which may be the runtime's envelope around a message and its attachment.
 *
 * <p>An offer through an OPEN gate, a plain poll and the usual change of consumer take no lock. All else holds this
 * object's, which is never held around a call to the owner. Under DISPLACE senders poll too, so there every poll takes
 * the lock.
 */
public final class Mailbox extends Entrance {
    /** There from the start under DISPLACE, so that its absence alone clears the way for a plain poll. */
    private @Nullable Skipped skipped;

    /** An open mailbox. */
    public Mailbox(Owner owner, MailboxConfig config, Task consumer) {
        super(owner);
        build(config);
        CONSUMER.set(this, consumer);
    }

    /** A mailbox that holds whatever is sent until it is {@linkplain #attach attached} to its first consumer. */
    public Mailbox(Owner owner) {
        super(owner);
        gate = HOLDING;
    }

    private void build(MailboxConfig chosen) {
        queue = MessageQueue.of(chosen);
        displaces = chosen.size() > 0 && chosen.policy() == OverflowPolicy.DISPLACE;
        if (displaces) {
            skipped();
        }
        config = chosen;
    }

    @Override
    public boolean displaceOldest() {
        Object oldest = removeOldest();
        if (oldest != null) {
            owner.discard(oldest, Loss.DISPLACED);
        }
        return oldest != null;
    }

    /**
     * Frees the room of the oldest message if the mailbox is still full, and gives that message to be discarded. One
     * that is in hand only loses its room for now, and is discarded if it is then skipped.
     */
    private synchronized @Nullable Object removeOldest() {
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
            release(queue());
            return null;
        }
        remove(oldest);
        return oldest.item;
    }

    /** The oldest item that no selective receive has in hand. */
    public @Nullable Object poll() {
        if (skipped != null && (displaces || !skipped.isEmpty())) {
            return pollUnderLock();
        }
        return pollQueue();
    }

    private @Nullable Object pollQueue() {
        MessageQueue main = queue();
        Object item = main.poll();
        if (item != null && !(item instanceof Signal)) {
            release(main);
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

    private void release(MessageQueue main) {
        main.release();
        if (gate == QUEUEING) {
            admit();
        }
    }

    private void remove(Candidate candidate) {
        if (skipped().remove(candidate)) {
            release(queue());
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

    /** How many messages wait to be received. An estimate while others are sending or receiving. */
    public int depth() {
        MessageQueue main = queue;
        Skipped passed = skipped;
        SenderLine held = line;
        return (main == null ? 0 : main.size())
                + (passed == null ? 0 : passed.roomInUse())
                + (held == null ? 0 : held.committedMessages());
    }

    /** How many messages it can hold, as far as anyone can tell yet: none until it has had a consumer. */
    public int capacity() {
        MailboxConfig known = config;
        return known == null ? 0 : known.size() < 0 ? Integer.MAX_VALUE : known.size();
    }

    public boolean displaces() {
        return config != null && displaces;
    }

    /** Whether a full mailbox makes its consumer fail. */
    public boolean canOverflow() {
        return config().size() > 0 && config().policy() == OverflowPolicy.THROW;
    }

    /** Whether no new message can get in until a skipped one is received. For the consumer. */
    public boolean isFullOfSkipped() {
        return skipped != null && !displaces && skipped.roomInUse() == config().size();
    }

    // Changing hands

    /**
     * Gives the mailbox a consumer. The first one's configuration stays for good.
     *
     * @return whether the consumer inherits a backlog
     */
    public boolean attach(Task task, MailboxConfig wanted) {
        CONSUMER.setRelease(this, task); // it has yet to start, so no wake-up can be missed
        if (config == null) {
            open(wanted);
        }
        return queue().hasItems() || (skipped != null && skipped.roomInUse() > 0);
    }

    private synchronized void open(MailboxConfig wanted) {
        build(wanted);
        gate = gate == CLOSED ? CLOSED : QUEUEING;
        admit();
    }

    /** Ends the consumer's access. It must not be inside a poll. What it has in hand counts as received. */
    public void detach() {
        CONSUMER.setRelease(this, (Task) null);
        if (skipped != null) {
            consumeAllInHand();
        }
    }

    private synchronized void consumeAllInHand() {
        Candidate held;
        while ((held = skipped().first(candidate -> candidate.inHand)) != null) {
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

    @Override
    void sweep() {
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
            if (place.item instanceof Signal signal) {
                signal.onDropped();
            } else {
                owner.discard(place.item, Loss.CLOSED);
            }
            place.resume();
        }
    }

    private Skipped skipped() {
        if (skipped == null) {
            skipped = new Skipped();
        }
        return skipped;
    }
}
