package dev.weft.mailbox.internal;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.internal.Spin;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import dev.weft.mailbox.internal.SenderLine.Place;
import java.util.concurrent.TimeUnit;

/**
 * The overflow policies of mailboxes and channels, for three kinds of sender. A message is queued, or is
 * {@linkplain Inlet#refuse refused}, or stays with a caller that is told so by a result or an exception; never two of these.
 */
public final class Overflow {
    private static final long FIRST_PAUSE = TimeUnit.MICROSECONDS.toNanos(20);
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(10);

    private Overflow() {}

    /** For a sender that keeps the message if it does not get in. */
    public static Offer offerOrDisplace(Inlet inlet, Object message, long bits) {
        Offer offer = inlet.offer(message, bits);
        for (int attempt = 0; offer == Offer.FULL && inlet.policy() == OverflowPolicy.DISPLACE; attempt++) {
            if (!inlet.displaceOldest()) {
                Spin.pause(attempt);
            }
            offer = inlet.offer(message, bits);
        }
        return offer;
    }

    public static boolean trySend(Mailbox mailbox, Object message) {
        return offerOrDisplace(mailbox, message, 0) == Offer.ACCEPTED;
    }

    /** For a sender that must not wait. Where the policy would have it wait, the message stands in line alone. */
    public static void post(Mailbox mailbox, Object message) {
        Offer offer = offerOrDisplace(mailbox, message, 0);
        if (offer == Offer.FULL && makesSendersWait(mailbox)) {
            offer = mailbox.joinLine(new Place(message, null), mailbox.config().maxDeferred());
        }
        settle(mailbox, message, offer);
    }

    /** For a sender that limits what it has under way: whatever the policy, the message stands in line for room. */
    public static void commit(Mailbox mailbox, Object message) {
        Offer offer = mailbox.offer(message);
        settle(mailbox, message, offer == Offer.FULL ? mailbox.joinLine(new Place(message, null)) : offer);
    }

    /**
     * For a sender that is held back until it hears that the message has left the line.
     *
     * @param promised whether the message is to stand in line even under a policy that would refuse it
     * @return false if the message stands in line; {@code onSettled} then follows, perhaps under the line's lock
     */
    public static boolean relay(Mailbox mailbox, Object message, boolean promised, SenderLine.Leaver onSettled) {
        Offer offer = offerOrDisplace(mailbox, message, 0);
        if (offer == Offer.FULL && (promised || makesSendersWait(mailbox))) {
            offer = mailbox.joinLine(Place.committed(message, onSettled));
            if (offer == Offer.ACCEPTED) {
                return false;
            }
        }
        return settle(mailbox, message, offer);
    }

    /**
     * For a sender that may wait.
     *
     * @return false if the deadline passed first
     * @throws QueueCapacityExceededException if BACKOFF gave up, or the sender would wait for itself
     */
    public static boolean send(Inlet inlet, Object message, long bits, long deadline) throws InterruptedException {
        Offer offer = offerOrDisplace(inlet, message, bits);
        if (offer != Offer.FULL || !makesSendersWait(inlet)) {
            return settle(inlet, message, offer);
        }
        Task self = Task.current();
        if (inlet.offerBeforeWaiting(self, message)) {
            return true;
        }
        if (inlet.policy() == OverflowPolicy.BACKOFF) {
            return backOff(self, inlet, message, bits, deadline);
        }
        self.checkInterrupt();
        WaitingSender sender = WaitingSender.join(self, deadline, inlet, message, bits);
        return sender == null ? settle(inlet, message, Offer.CLOSED) : sender.await();
    }

    private static boolean makesSendersWait(Inlet inlet) {
        OverflowPolicy policy = inlet.policy();
        return policy == OverflowPolicy.BLOCK || policy == OverflowPolicy.BACKOFF;
    }

    private static boolean settle(Inlet inlet, Object message, Offer offer) {
        if (offer != Offer.ACCEPTED) {
            inlet.refuse(message, offer);
        }
        return true;
    }

    private static boolean backOff(Task self, Inlet inlet, Object message, long bits, long deadline)
            throws InterruptedException {
        long giveUp = self.deadlineIn(TimeUnit.NANOSECONDS.convert(inlet.backoffTime()));
        for (long pause = FIRST_PAUSE; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
            long now = self.engine().nanoTime();
            if (now >= deadline) {
                return false;
            }
            if (now >= giveUp) {
                throw new QueueCapacityExceededException(
                        inlet + " stayed full for " + inlet.backoffTime().toMillis() + " ms");
            }
            Waits.sleep(Math.min(pause, Math.min(deadline, giveUp) - now));
            Offer offer = inlet.offer(message, bits);
            if (offer != Offer.FULL) {
                return settle(inlet, message, offer);
            }
        }
    }
}
