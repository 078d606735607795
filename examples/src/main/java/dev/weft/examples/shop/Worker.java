package dev.weft.examples.shop;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.examples.shop.Ledger.Fate;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.function.Predicate;

/** Takes an item from the stock for each order, and crashes on some. The orders in its mailbox outlive the crash. */
final class Worker extends BasicActor<Order, Void> {
    private final ActorRef<Stock.Take> stock;
    private final Ledger ledger;
    private final Predicate<Order> crashesOn;

    Worker(ActorRef<Stock.Take> stock, Ledger ledger, Predicate<Order> crashesOn) {
        super(new MailboxConfig(64, OverflowPolicy.BLOCK));
        this.stock = stock;
        this.ledger = ledger;
        this.crashesOn = crashesOn;
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            Order order = receive();
            Fate fate = Fate.LOST_IN_A_CRASH;
            try {
                int serial = stock.ask(Stock.Take::new, Duration.ofSeconds(30));
                if (crashesOn.test(order)) {
                    throw new IllegalStateException("item " + serial + " of order " + order.number() + " is stuck");
                }
                fate = Fate.HANDLED;
            } finally {
                ledger.enter(order, fate);
            }
        }
    }
}
