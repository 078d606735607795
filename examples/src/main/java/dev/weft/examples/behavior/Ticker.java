package dev.weft.examples.behavior;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.actor.LocalActor;
import dev.weft.behavior.EventSource;
import dev.weft.behavior.Topic;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.LongAdder;

/** An event source of rising prices. Its subscribers want all of them, only the latest, and only the first high one. */
public final class Ticker {
    private static final int LAST_PRICE = 10_000;

    /** Counts the prices that it gets, up to the last. */
    static final class Reader extends BasicActor<Integer, Integer> {
        private final long millisPerPrice;

        Reader(MailboxConfig mailbox, long millisPerPrice) {
            super(mailbox);
            this.millisPerPrice = millisPerPrice;
        }

        @Override
        protected Integer doRun() throws InterruptedException {
            int count = 1;
            while (receive() != LAST_PRICE) {
                Fiber.sleep(millisPerPrice);
                count++;
            }
            return count;
        }
    }

    static final class Alarm extends BasicActor<String, String> {
        @Override
        protected String doRun() throws InterruptedException {
            return receive();
        }
    }

    private Ticker() {}

    public static void main(String[] args) throws InterruptedException, ExecutionException {
        try (ActorSystem system = ActorSystem.create("exchange")) {
            Topic<Integer> prices = new Topic<>(system.spawn(new EventSource<Integer>()));
            ActorRef<Integer> archive = system.spawn(new Reader(new MailboxConfig(16, OverflowPolicy.BLOCK), 0));
            ActorRef<Integer> display = system.spawn(new Reader(new MailboxConfig(1, OverflowPolicy.DISPLACE), 20));
            ActorRef<String> alarm = system.spawn(new Alarm());
            LongAdder skipped = new LongAdder();
            system.onDeadLetter(letter -> skipped.add(display.equals(letter.recipient()) ? 1 : 0));

            prices.subscribe(archive).get();
            prices.subscribe(display).get();
            prices.subscribe(alarm, price -> price > 9_000 ? "the price is " + price : null)
                    .get();
            for (int price = 1; price <= LAST_PRICE; price++) {
                prices.publish(price);
            }
            prices.subscribers(Duration.ofSeconds(30)); // by its answer, every price has been passed on

            System.out.println("the alarm rang: " + LocalActor.<String>get(alarm));
            System.out.println("the archive kept " + LocalActor.<Integer>get(archive));
            System.out.println("the display showed " + LocalActor.<Integer>get(display) + " and skipped " + skipped);
        }
    }
}
