package dev.weft.mailbox.internal;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.internal.Task;
import dev.weft.mailbox.internal.SenderLine.Place;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the {@link Overflow} policies need of a mailbox or a channel. Its {@code toString} names it in errors.
 *
 * <p>A message is an object and 64 bits. A channel of primitives keeps only the bits, and anything else only the object.
 */
public interface Inlet {
    OverflowPolicy policy();

    Duration backoffTime();

    /** Queues a message if there is room, whatever the policy. */
    Offer offer(Object message, long bits);

    /** Gives up the oldest message if there is still no room. False if it found none to give up. */
    boolean displaceOldest();

    /** Disposes of a message that met a closed queue, or a full one under DROP or THROW. May throw at its sender. */
    void refuse(Object message, Offer offer);

    /** A last word before the sender waits. May throw, or queue the message after all and say so. */
    default boolean offerBeforeWaiting(Task sender, Object message) {
        return false;
    }

    /** The one task that can make room, if there is one. */
    default @Nullable Task soleConsumer() {
        return null;
    }

    /** Puts a message in line for room, unless the queue is closed. */
    Offer joinLine(Place place);

    /** Takes out the place of a cancelled waiter. One that was claimed first stays, and is served. */
    void leaveLine(Place place);
}
