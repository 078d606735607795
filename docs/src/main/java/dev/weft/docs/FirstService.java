package dev.weft.docs;

import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.Supervisor;
import dev.weft.supervision.SupervisorSpec;
import java.time.Duration;

public class FirstService {
    record Reserve(int count, ReplyTo<Boolean> reply) {}

    static class Stock extends BasicActor<Reserve, Void> {
        private int left = 10;

        Stock() {
            super(new MailboxConfig(1024, OverflowPolicy.BLOCK));
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                Reserve order = receive(); // suspends a fiber; no thread waits
                boolean enough = order.count() <= left;
                left -= enough ? order.count() : 0;
                order.reply().send(enough);
            }
        }
    }

    public static void main(String[] args) {
        try (ActorSystem system = ActorSystem.create("shop")) {
            ChildSpec<Reserve> stock = ChildSpec.of("stock", Stock::new);
            Supervisor shop = SupervisorSpec.oneForOne("shop").child(stock).start(system);
            boolean reserved = shop.ref(stock).ask(reply -> new Reserve(2, reply), Duration.ofSeconds(5));
            System.out.println("reserved: " + reserved);
        }
    }
}
