package dev.weft.mailbox.internal;

import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.fiber.internal.Blocker;
import dev.weft.fiber.internal.Spin;
import dev.weft.fiber.internal.Task;
import dev.weft.fiber.internal.Waits;
import dev.weft.mailbox.internal.Owner.Loss;
import dev.weft.mailbox.internal.SenderLine.Place;
import java.util.concurrent.TimeUnit;

/**
 * The overflow policies, for three kinds of sender. A message is queued, or goes to the owner to be discarded, or
 * stays with a caller that is told so by a result or an exception; never two of these.
 */
public final class Overflow {
    private static final long FIRST_PAUSE = TimeUnit.MICROSECONDS.toNanos(20);
    private static final long LONGEST_PAUSE = TimeUnit.MILLISECONDS.toNanos(10);

    private static final int WORTH_A_PAUSE = 256;
    private static final int PAUSES = 4;

    private Overflow() {}

    /** For a sender that keeps the message if it does not get in. */
    public static boolean trySend(Mailbox mailbox, Object message) {
        return offerOrDisplace(mailbox, message) == Offer.ACCEPTED;
    }

    /** For a sender that must not wait. Where the policy would have it wait, the message stands in line alone. */
    public static void post(Mailbox mailbox, Object message) {
        Offer offer = offerOrDisplace(mailbox, message);
        if (offer == Offer.FULL && makesSendersWait(mailbox)) {
            offer = mailbox.joinLine(new Place(message, null), mailbox.config().maxDeferred());
        }
        settle(mailbox, message, offer);
    }

    /**
     * For a sender that may wait.
     *
     * @return false if the deadline passed first
     * @throws QueueCapacityExceededException if BACKOFF gave up, or the sender would wait for itself
     */
    public static boolean send(Mailbox mailbox, Object message, long deadline) throws InterruptedException {
        Offer offer = offerOrDisplace(mailbox, message);
        if (offer != Offer.FULL || !makesSendersWait(mailbox)) {
            settle(mailbox, message, offer);
            return true;
        }
        Task self = Task.current();
        if (mailbox.isConsumedBy(self)) {
            throw new QueueCapacityExceededException(mailbox.owner + " would wait for ever to send to its own full"
                    + " mailbox (" + mailbox.config() + "). Use trySend or a timer");
        }
        if (offerAfterPause(mailbox, message)) {
            return true;
        }
        return mailbox.config().policy() == OverflowPolicy.BLOCK
                ? waitInLine(self, mailbox, message, deadline)
                : backOff(self, mailbox, message, deadline);
    }

    /**
     * Gives a consumer that is at work a few microseconds to free a batch of room. Senders that all stood in line at
     * once would each be woken for one message, and the waking would slow the consumer enough to keep them there.
     */
    private static boolean offerAfterPause(Mailbox mailbox, Object message) {
        if (mailbox.config().size() < WORTH_A_PAUSE || !mailbox.isBeingConsumed()) {
            return false;
        }
        for (int i = 0; i < PAUSES; i++) {
            Spin.standBack();
        }
        return mailbox.offer(message) == Offer.ACCEPTED;
    }

    private static boolean makesSendersWait(Mailbox mailbox) {
        OverflowPolicy policy = mailbox.config().policy();
        return policy == OverflowPolicy.BLOCK || policy == OverflowPolicy.BACKOFF;
    }

    private static Offer offerOrDisplace(Mailbox mailbox, Object message) {
        Offer offer = mailbox.offer(message);
        for (int attempt = 0; offer == Offer.FULL && mailbox.config().policy() == OverflowPolicy.DISPLACE; attempt++) {
            Object oldest = mailbox.displaceOldest();
            if (oldest != null) {
                mailbox.owner.discard(oldest, Loss.DISPLACED);
            } else {
                Spin.pause(attempt);
            }
            offer = mailbox.offer(message);
        }
        return offer;
    }

    private static void settle(Mailbox mailbox, Object message, Offer offer) {
        switch (offer) {
            case ACCEPTED -> {}
            case CLOSED -> mailbox.owner.discard(message, Loss.CLOSED);
            case FULL -> {
                mailbox.owner.discard(message, Loss.FULL);
                if (mailbox.config().policy() == OverflowPolicy.THROW) {
                    mailbox.markOverflowed();
                }
            }
        }
    }

    private static boolean waitInLine(Task self, Mailbox mailbox, Object message, long deadline)
            throws InterruptedException {
        self.checkInterrupt();
        WaitingSender waiter = new WaitingSender(self, mailbox.owner);
        Place place = new Place(message, waiter);
        Offer offer = mailbox.joinLine(place, Integer.MAX_VALUE);
        if (offer != Offer.ACCEPTED) {
            settle(mailbox, message, offer);
            return true;
        }
        try {
            return Waits.await(self, waiter, deadline) || !waiter.tryCancel();
        } catch (InterruptedException interrupted) {
            if (waiter.tryCancel()) {
                throw interrupted;
            }
            Thread.currentThread().interrupt(); // too late to stop this send, so it is for the next wait
            return true;
        } catch (RuntimeException | Error cannotWait) {
            if (waiter.tryCancel()) {
                throw cannotWait;
            }
            return true; // a kill stays in force, for the next operation
        } finally {
            if (!waiter.isReady()) {
                mailbox.leaveLine(place);
            }
        }
    }

    private static boolean backOff(Task self, Mailbox mailbox, Object message, long deadline)
            throws InterruptedException {
        long giveUp =
                self.deadlineIn(TimeUnit.NANOSECONDS.convert(mailbox.config().backoffTime()));
        for (long pause = FIRST_PAUSE; ; pause = Math.min(2 * pause, LONGEST_PAUSE)) {
            long now = self.engine().nanoTime();
            if (now >= deadline) {
                return false;
            }
            if (now >= giveUp) {
                throw new QueueCapacityExceededException("the mailbox of " + mailbox.owner + " (" + mailbox.config()
                        + ") stayed full for " + mailbox.config().backoffTime().toMillis() + " ms");
            }
            Waits.sleep(Math.min(pause, Math.min(deadline, giveUp) - now));
            Offer offer = mailbox.offer(message);
            if (offer != Offer.FULL) {
                settle(mailbox, message, offer);
                return true;
            }
        }
    }

    private static final class WaitingSender extends Waiter implements Blocker {
        private final Task sender;
        private final Owner recipient;
        private volatile boolean served;

        WaitingSender(Task sender, Owner recipient) {
            this.sender = sender;
            this.recipient = recipient;
        }

        @Override
        protected void resume() {
            served = true;
            sender.wake(this);
        }

        @Override
        public boolean isReady() {
            return served;
        }

        @Override
        public String describe() {
            return "room in the mailbox of " + recipient;
        }
    }
}
