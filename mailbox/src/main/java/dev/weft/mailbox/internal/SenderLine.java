package dev.weft.mailbox.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The items that wait for room, in order. An item with a waiter can be withdrawn until the waiter is claimed; from
 * then on, and from the start if it has none, it is <em>committed</em>. Guarded by the mailbox's lock.
 */
final class SenderLine {
    private final Chain<Place> places = new Chain<>();
    private int committedMessages;
    private int signals;

    static final class Place extends Chain.Link<Place> {
        final Object item;
        private final @Nullable Waiter waiter;
        private boolean committed;

        Place(Object item, @Nullable Waiter waiter) {
            this.item = item;
            this.waiter = waiter;
        }

        void resume() {
            if (waiter != null) {
                waiter.resume();
            }
        }
    }

    boolean isEmpty() {
        return places.first() == null;
    }

    /** Whether an item's sender may have gone on, so that its later signals must queue behind that item. */
    boolean hasCommitted() {
        return committedMessages > 0 || signals > 0;
    }

    int committedMessages() {
        return committedMessages;
    }

    void add(Place place) {
        places.add(place);
        if (place.waiter == null) {
            tryCommit(place);
        }
    }

    void withdraw(Place place) {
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
    void admitTo(MessageQueue queue) {
        for (Place place = places.first(); place != null; place = places.first()) {
            if (place.item instanceof Signal signal) {
                queue.add(signal);
            } else if (!queue.hasRoom()) {
                return;
            } else if (tryCommit(place) && queue.offer(place.item) == MessageQueue.Added.NO_ROOM) {
                return; // a sender that passed the gate just before the line formed took the room
            }
            remove(place);
            if (place.committed) {
                place.resume();
            }
        }
    }

    /** Empties the line. The caller disposes of each item that is returned, and then resumes its waiter. */
    List<Place> drain() {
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
