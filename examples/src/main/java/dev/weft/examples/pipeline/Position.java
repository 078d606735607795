package dev.weft.examples.pipeline;

import dev.weft.actor.BasicActor;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;

/** Adds up the shares that are traded in one symbol, until it is sent zero. A full mailbox holds up the ring. */
final class Position extends BasicActor<Integer, Long> {
    Position() {
        super(new MailboxConfig(4_096, OverflowPolicy.BLOCK));
    }

    @Override
    protected Long doRun() throws InterruptedException {
        long total = 0;
        for (int shares = receive(); shares != 0; shares = receive()) {
            total += shares;
        }
        return total;
    }
}
