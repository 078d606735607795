package dev.weft.examples.shop;

import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;

/** Hands out items, each with a serial number. */
final class Stock extends BasicActor<Stock.Take, Void> {
    record Take(ReplyTo<Integer> serial) {}

    private int taken;

    Stock() {
        super(new MailboxConfig(16, OverflowPolicy.BLOCK));
    }

    @Override
    protected Void doRun() throws InterruptedException {
        while (true) {
            receive().serial().send(++taken);
        }
    }
}
