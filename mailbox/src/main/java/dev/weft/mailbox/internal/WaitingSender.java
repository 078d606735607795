package dev.weft.mailbox.internal;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.spi.Continuation;
import dev.weft.mailbox.internal.SenderLine.Place;
import org.jspecify.annotations.Nullable;

/** A strand that waits for room under {@code BLOCK}. */
public final class WaitingSender extends WaitingStrand {
    private final Inlet inlet;
    private final Place place;

    private WaitingSender(Task sender, long deadline, Inlet inlet, Object message, long bits) {
        super(sender, deadline);
        this.inlet = inlet;
        place = new Place(message, bits, this);
    }

    /** Null if the queue is closed. */
    public static @Nullable WaitingSender join(Task sender, long deadline, Inlet inlet, Object message, long bits) {
        WaitingSender waiter;
        if (deadline == Task.NEVER
                && sender.formerBlocker() instanceof WaitingSender former
                && former.inlet == inlet
                && former.isReusable()
                && former.place.tryRefill(message, bits)) {
            former.renew();
            waiter = former;
        } else {
            waiter = new WaitingSender(sender, deadline, inlet, message, bits);
        }
        return inlet.joinLine(waiter.place) == Offer.ACCEPTED ? waiter : null;
    }

    public boolean hasSent() {
        return isServed() && !place.isRefused();
    }

    /** False if the deadline passed first. */
    public boolean await() throws InterruptedException {
        while (mustPark()) {
            if (!Continuation.suspend()) {
                block();
            }
        }
        boolean claimed = conclude();
        if (claimed && place.isRefused()) {
            inlet.refuse(place.item, Offer.CLOSED);
        }
        return claimed;
    }

    @Override
    protected void leave() {
        inlet.leaveLine(place);
    }

    @Override
    public @Nullable Task awaited() {
        return inlet.policy() == OverflowPolicy.BLOCK ? inlet.soleConsumer() : null;
    }

    @Override
    public String describe() {
        return "room in " + inlet;
    }
}
