package dev.weft.mailbox.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The items that wait for room, in order. An item with a waiter can be withdrawn until the waiter is claimed; from
 * then on, and from the start if it has none, it is <em>committed</em>. Guarded by its queue's lock.
 */
public final class SenderLine {
    private final Chain<Place> places = new Chain<>();
    private int committedMessages;
    private int signals;

    /** The queue that the line waits for. */
    public interface Room {
        boolean hasRoomFor(Place place);

        boolean tryAdd(Place place);
    }

    /** Hears that an item has left the line. The weaver would take a {@code Runnable} for something that may wait. */
    public interface Leaver {
        void onLeft();
    }

    public static final class Place extends Chain.Link<Place> {
        public Object item;
        public long bits;
        private @Nullable Waiter waiter;
        private boolean committed;
        private boolean refused;

        Place(Object item, @Nullable Waiter waiter) {
            this(item, 0, waiter);
        }

        public Place(Object item, long bits, @Nullable Waiter waiter) {
            this.item = item;
            this.bits = bits;
            this.waiter = waiter;
        }

        /** A place that is committed from the start, and yet tells when it leaves the line. */
        static Place committed(Object item, Leaver onLeft) {
            return new Place(item, new Callback(onLeft));
        }

        /** Lets the sender go on, if it is still waiting. */
        public void resume() {
            Waiter sender = waiter;
            if (sender != null) {
                waiter = null;
                sender.resume();
            }
        }

        /** For a place that has a waiter, and has stood in no line. */
        public Waiter waiter() {
            return Objects.requireNonNull(waiter);
        }

        /** False if a line has decided its fate, and so may still hold it. */
        boolean tryRefill(Object item, long bits) {
            if (committed || refused) {
                return false;
            }
            this.item = item;
            this.bits = bits;
            return true;
        }

        public boolean isCommitted() {
            return committed;
        }

        boolean isRefused() {
            return refused;
        }

        /** A select may stand on both sides of a rendezvous, and must not meet itself. */
        private boolean isOpenTo(@Nullable Waiter receiver) {
            return committed || (waiter != null && waiter != receiver && !waiter.isDecided());
        }
    }

    private static final class Callback extends Waiter {
        private final Leaver action;

        Callback(Leaver action) {
            this.action = action;
        }

        @Override
        protected void onServed() {
            action.onLeft();
        }
    }

    public boolean isEmpty() {
        return places.first() == null;
    }

    /** Whether an item's sender may have gone on, so that its later signals must queue behind that item. */
    public boolean hasCommitted() {
        return committedMessages > 0 || signals > 0;
    }

    int committedMessages() {
        return committedMessages;
    }

    public void add(Place place) {
        places.add(place);
        if (place.waiter == null || place.waiter instanceof Callback) {
            tryCommit(place);
        }
    }

    public void withdraw(Place place) {
        if (place.linked && !place.committed) {
            remove(place);
        }
    }

    private void remove(Place place) {
        places.remove(place);
        if (place.committed) {
            count(place, -1);
        }
    }

    private void count(Place place, int change) {
        if (place.item instanceof Signal) {
            signals += change;
        } else {
            committedMessages += change;
        }
    }

    /** Moves items to the queue while it has room. */
    public void admitTo(Room queue) {
        for (Place place = places.first(); place != null && queue.hasRoomFor(place); place = places.first()) {
            if (tryCommit(place) && !queue.tryAdd(place)) {
                return; // a sender that passed the gate just before the line formed took the room
            }
            remove(place);
            if (place.committed) {
                place.resume();
            }
        }
    }

    public boolean hasOneNotOf(@Nullable Waiter receiver) {
        Place place = places.first();
        while (place != null && !place.isOpenTo(receiver)) {
            place = place.next;
        }
        return place != null;
    }

    /** Takes a message straight from the line. The caller owes its sender a {@link Place#resume}. */
    public @Nullable Place takeFirstNotOf(@Nullable Waiter receiver) {
        for (Place place = places.first(); place != null; place = place.next) {
            if (place.isOpenTo(receiver) && tryCommit(place)) {
                remove(place);
                return place;
            }
        }
        return null;
    }

    /** Lets every sender go on. Committed messages stay, and the others go back to their senders. */
    public void refuseWaiters() {
        for (Place place = places.first(), next; place != null; place = next) {
            next = place.next;
            if (!place.committed) {
                remove(place);
                place.refused = place.waiter != null && place.waiter.tryClaim();
            }
            if (place.committed || place.refused) {
                place.resume();
            }
        }
    }

    /** Empties the line. The caller disposes of each item that is returned, and then resumes its waiter. */
    public List<Place> drain() {
        List<Place> drained = new ArrayList<>();
        for (Place place = places.first(); place != null; place = places.first()) {
            if (tryCommit(place)) {
                drained.add(place);
            }
            remove(place);
        }
        return drained;
    }

    private boolean tryCommit(Place place) {
        if (!place.committed && (place.waiter == null || place.waiter.tryClaim())) {
            place.committed = true;
            count(place, 1);
        }
        return place.committed;
    }
}
