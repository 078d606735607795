package dev.weft.remote.protocol;

import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.SenderLine;
import dev.weft.mailbox.internal.SenderLine.Place;
import dev.weft.remote.protocol.Parcel.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * What a session has yet to write. Frames that may go stand in one queue, <em>ready</em>. A message gets there when its
 * recipient has credit and that queue is short; until then it waits in the recipient's <em>lane</em>, where it holds up
 * only later messages and signals for that recipient.
 *
 * <p>Guarded by this object's lock, under which waiting senders are woken, and the loop is given a flush when
 * a frame is ready and it has not been told so yet. Nothing else is called under it.
 */
final class Outbox {
    private final long maxQueuedBytes;
    private final Executor loop;
    private final Runnable flush;

    private final Deque<Parcel> ready = new ArrayDeque<>();
    private final Map<Long, Lane> lanes = new LinkedHashMap<>();

    /** The lanes that have credit, and wait for the ready queue to shorten. */
    private final Deque<Lane> crowdedOut = new ArrayDeque<>();

    private @Nullable Lane lastUsed;
    private long readyBytes;
    private long deferredBytes;
    private long replyBytes;
    private long signalBytes;
    private boolean announced;
    private boolean closed;

    Outbox(long maxQueuedBytes, Executor loop, Runnable flush) {
        this.maxQueuedBytes = maxQueuedBytes;
        this.loop = loop;
        this.flush = flush;
    }

    /** Takes a message if it needs no waiting. */
    synchronized Offer offer(Parcel message) {
        if (closed) {
            return Offer.CLOSED;
        }
        Lane lane = lane(message.lane());
        if (!lane.line.isEmpty() || !lane.hasRoom()) {
            return Offer.FULL;
        }
        lane.release(message);
        return Offer.ACCEPTED;
    }

    /** Takes a message or a reply whose sender cannot wait, unless too much is queued. */
    synchronized Offer post(Parcel parcel) {
        if (parcel.kind == Kind.MESSAGE && offer(parcel) == Offer.ACCEPTED) {
            return Offer.ACCEPTED;
        } else if (closed) {
            return Offer.CLOSED;
        } else if (parcel.kind == Kind.MESSAGE && lane(parcel.lane()).deferred < maxQueuedBytes - deferredBytes) {
            defer(lane(parcel.lane()), parcel); // no more than it leaves free, so a stuck recipient cannot take all
        } else if (parcel.kind == Kind.REPLY && replyBytes < maxQueuedBytes) {
            replyBytes += parcel.cost();
            makeReady(parcel);
        } else {
            return Offer.FULL;
        }
        return Offer.ACCEPTED;
    }

    /** Takes a signal that may overtake messages in the lanes. */
    synchronized void signal(byte[] frame) {
        if (!closed) {
            makeReady(counted(frame));
        }
    }

    /** Takes a signal that must follow the messages that have been sent to a recipient. */
    synchronized void signalBehind(long recipient, byte[] frame) {
        Lane lane = lanes.get(recipient);
        if (lane != null && lane.line.hasCommitted()) {
            defer(lane, counted(frame));
        } else {
            signal(frame);
        }
    }

    private Parcel counted(byte[] signal) {
        signalBytes += signal.length;
        return Parcel.signal(signal);
    }

    private void defer(Lane lane, Parcel parcel) {
        parcel.deferred = true;
        deferredBytes += parcel.cost();
        lane.deferred += parcel.cost();
        lane.line.add(new Place(parcel, 0, null));
        lane.admit();
    }

    synchronized Offer joinLine(long recipient, Place place) {
        if (closed) {
            return Offer.CLOSED;
        }
        Lane lane = lane(recipient);
        lane.line.add(place);
        lane.admit();
        return Offer.ACCEPTED;
    }

    synchronized void leaveLine(long recipient, Place place) {
        Lane lane = lanes.get(recipient);
        if (lane != null) {
            lane.line.withdraw(place);
            lane.admit();
        }
    }

    synchronized void credit(long recipient, long amount) {
        Lane lane = lanes.get(recipient);
        if (!closed && (lane == null || amount < 0 || amount > lane.spent)) {
            throw new Violation("it returns credit that was not spent");
        } else if (lane != null) {
            lane.spent -= amount;
            lane.admit();
        }
    }

    /**
     * For the loop: moves ready frames to the batch, about so many bytes of them.
     *
     * @return whether more are ready; the caller then owes another call, and is not told again
     */
    synchronized boolean take(List<byte[]> batch, int bytes, LongAdder sent) {
        int messages = 0;
        for (long left = bytes; left > 0 && !ready.isEmpty(); ) {
            Parcel next = ready.remove();
            batch.add(next.frame);
            readyBytes -= next.cost();
            replyBytes -= next.kind == Kind.REPLY ? next.cost() : 0;
            signalBytes -= next.kind == Kind.SIGNAL ? next.frame.length : 0;
            left -= next.frame.length;
            messages += next.kind == Kind.SIGNAL ? 0 : 1;
        }
        sent.add(messages);
        while (readyBytes < Limits.READY_BYTES && !crowdedOut.isEmpty()) {
            Lane next = crowdedOut.remove();
            next.isCrowdedOut = false;
            next.admit();
        }
        announced = !ready.isEmpty();
        return announced;
    }

    /** Leaves out the messages whose senders are waiting. */
    synchronized long queuedBytes() {
        return closed ? 0 : readyBytes + deferredBytes;
    }

    synchronized boolean isDrained() {
        return ready.isEmpty() && deferredBytes == 0;
    }

    /** Signals are never refused, so a peer that causes them and does not take them has to be cut off. */
    synchronized boolean isOverrun() {
        return signalBytes > Limits.SIGNAL_BYTES;
    }

    /** When many asks or actors fail at once, their stack traces alone would overrun it. */
    synchronized boolean hasRoomForTraces() {
        return signalBytes < Limits.SIGNAL_BYTES / 8;
    }

    synchronized void forgetIdleLanes() {
        lanes.values().removeIf(lane -> lane.spent == 0 && lane.line.isEmpty());
        lastUsed = null;
    }

    /** Gives all that was not written, in order. The caller disposes of each, and then resumes its sender. */
    synchronized List<Place> close() {
        closed = true;
        List<Place> lost = new ArrayList<>();
        ready.forEach(parcel -> lost.add(new Place(parcel, 0, null)));
        lanes.values().forEach(lane -> lost.addAll(lane.line.drain()));
        ready.clear();
        lanes.clear();
        crowdedOut.clear();
        lastUsed = null;
        return lost;
    }

    private Lane lane(long number) {
        if (lastUsed == null || lastUsed.number != number) {
            lastUsed = lanes.computeIfAbsent(number, Lane::new);
        }
        return lastUsed;
    }

    private void makeReady(Parcel parcel) {
        ready.add(parcel);
        readyBytes += parcel.cost();
        if (!announced) {
            announced = true;
            loop.execute(flush);
        }
    }

    private final class Lane implements SenderLine.Room {
        final long number;
        final SenderLine line = new SenderLine();

        /** The credit that the peer has yet to return. The last message may overdraw it. */
        long spent;

        long deferred;
        boolean isCrowdedOut;

        Lane(long number) {
            this.number = number;
        }

        boolean hasRoom() {
            return spent < Limits.WINDOW && readyBytes < Limits.READY_BYTES;
        }

        void admit() {
            line.admitTo(this);
            if (!line.isEmpty() && spent < Limits.WINDOW && !isCrowdedOut) {
                isCrowdedOut = true;
                crowdedOut.add(this);
            }
        }

        void release(Parcel parcel) {
            spent += parcel.kind == Kind.MESSAGE ? parcel.cost() : 0;
            if (parcel.deferred) {
                deferred -= parcel.cost();
                deferredBytes -= parcel.cost();
            }
            makeReady(parcel);
        }

        @Override
        public boolean hasRoomFor(Place place) {
            return ((Parcel) place.item).kind == Kind.SIGNAL || hasRoom();
        }

        @Override
        public boolean tryAdd(Place place) {
            release((Parcel) place.item);
            return true;
        }
    }
}
