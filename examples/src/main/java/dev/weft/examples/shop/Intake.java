package dev.weft.examples.shop;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import java.util.List;

/** Deals the orders out. A full worker holds it up, and its own full mailbox then holds up the customers. */
final class Intake extends BasicActor<Order, Void> {
    private final List<ActorRef<Order>> packers;
    private final ActorRef<Order> giftWrap;

    Intake(List<ActorRef<Order>> packers, ActorRef<Order> giftWrap) {
        super(MailboxConfig.ring(1024, OverflowPolicy.BLOCK));
        this.packers = packers;
        this.giftWrap = giftWrap;
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            Order order = receive();
            ActorRef<Order> worker = order.isGift() ? giftWrap : packers.get(order.number() % packers.size());
            worker.send(order);
        }
    }
}
