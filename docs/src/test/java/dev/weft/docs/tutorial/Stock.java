package dev.weft.docs.tutorial;

import dev.weft.actor.BasicActor;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;

class Stock extends BasicActor<Request, Void> {
    private int left;

    Stock() {
        super(new MailboxConfig(100, OverflowPolicy.BLOCK));
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            Request request = receive();
            if (request instanceof Request.Restock restock) {
                left = Math.addExact(left, restock.count());
            } else if (request instanceof Request.Reserve order) {
                boolean enough = order.count() <= left;
                left -= enough ? order.count() : 0;
                order.reply().send(enough);
            }
        }
    }
}
