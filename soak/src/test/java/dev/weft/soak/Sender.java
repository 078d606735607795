package dev.weft.soak;

import static dev.weft.soak.Violation.check;

import dev.weft.actor.ActorRef;
import dev.weft.actor.AskException;
import dev.weft.actor.BasicActor;
import dev.weft.channel.QueueCapacityExceededException;
import dev.weft.soak.Message.Item;
import dev.weft.soak.Message.Question;
import java.time.Duration;
import java.util.SplittableRandom;

/** Sends one sender's share of a ledger, in each way that there is to send. */
class Sender extends BasicActor<Object, Void> {
    final ActorRef<Message> target;
    final SplittableRandom random;

    private final Ledger ledger;
    private final int index;

    /** A sender that is to be killed does not ask, since nothing would tell whether its last request went in. */
    private final boolean asks;

    Sender(Ledger ledger, int index, ActorRef<Message> target, boolean asks, long seed) {
        this.ledger = ledger;
        this.index = index;
        this.target = target;
        this.asks = asks;
        random = new SplittableRandom(seed);
    }

    @Override
    protected Void doRun() throws InterruptedException {
        for (int sent = 0; sent < ledger.perSender; sent++) {
            Item item = ledger.issue(index);
            if (asks && random.nextInt(32) == 0) {
                ask(item);
            } else {
                tell(item);
            }
        }
        return null;
    }

    Message wrap(Item item) {
        return item;
    }

    private void tell(Item item) {
        boolean accepted = false;
        try {
            accepted = offer(wrap(item));
        } catch (QueueCapacityExceededException backedOff) {
            // Refused, as when a kill ends the send.
        } finally {
            if (!accepted) {
                ledger.refuse(item);
            }
        }
    }

    private boolean offer(Message message) {
        switch (random.nextInt(8)) {
            case 0 -> target.post(message);
            case 1 -> {
                return target.trySend(message);
            }
            default -> target.send(message);
        }
        return true;
    }

    private void ask(Item item) {
        Duration timeout = Site.oneOf(random, Duration.ofMillis(1), Site.FOR_EVER);
        try {
            int answer = target.<Integer>ask(reply -> new Question(item, reply), timeout);
            check(answer == item.number(), "%s was answered with %d", item, answer);
        } catch (AskException unanswered) {
            if (unanswered.reason().neverDelivered()) {
                ledger.refuseUnlessDead(item);
            }
        }
    }
}
