package dev.weft.channel.internal;

import dev.weft.mailbox.internal.Offer;
import dev.weft.mailbox.internal.SenderLine.Place;
import dev.weft.mailbox.internal.Waiter;
import org.jspecify.annotations.Nullable;

/** A select's place in one line of one channel. It is used for one wait. */
abstract class Stand {
    final Conduit<?> conduit;

    /** The index of the operation that it is for. */
    int operation;

    Stand(Conduit<?> conduit) {
        this.conduit = conduit;
    }

    /** False if there is no use in waiting. */
    abstract boolean join(Waiter waiter);

    /** Does nothing if it never joined, or has left. */
    abstract void leave();

    /** After leaving: whether a message passed here. */
    abstract boolean wasServed();

    static final class ToSend extends Stand {
        private final Object message;
        private final long bits;
        private @Nullable Place place;

        ToSend(Conduit<?> conduit, Object message, long bits) {
            super(conduit);
            this.message = message;
            this.bits = bits;
        }

        @Override
        boolean join(Waiter waiter) {
            place = new Place(message, bits, waiter);
            return conduit.join(place) == Offer.ACCEPTED;
        }

        @Override
        void leave() {
            if (place != null) {
                conduit.leaveLine(place);
            }
        }

        @Override
        boolean wasServed() {
            return place != null && place.isCommitted();
        }
    }

    static final class ToReceive extends Stand {
        final Source<?> leaf;

        @Nullable
        Receipt receipt;

        ToReceive(Source<?> leaf, Conduit<?> conduit) {
            super(conduit);
            this.leaf = leaf;
        }

        @Override
        boolean join(Waiter waiter) {
            receipt = new Receipt(waiter);
            conduit.join(receipt);
            return true;
        }

        @Override
        void leave() {
            if (receipt != null) {
                conduit.leave(receipt);
            }
        }

        @Override
        boolean wasServed() {
            return receipt != null && receipt.isFilled();
        }
    }
}
