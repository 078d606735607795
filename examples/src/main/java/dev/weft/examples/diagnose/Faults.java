package dev.weft.examples.diagnose;

import dev.weft.actor.ActorRef;
import dev.weft.actor.BasicActor;
import dev.weft.actor.ReplyTo;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The actors of a service that is unwell. */
final class Faults {
    private Faults() {}

    /** Checks with another desk before it answers. Two that check with each other deadlock. */
    static final class Desk extends BasicActor<ReplyTo<Boolean>, Void> {
        private final String name;
        private final String other;

        Desk(String name, String other) {
            this.name = name;
            this.other = other;
        }

        @Override
        protected void init() {
            register(name);
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                ReplyTo<Boolean> customer = receive();
                ActorRef<ReplyTo<Boolean>> desk =
                        system().<ReplyTo<Boolean>>lookup(other).orElseThrow();
                customer.send(desk.<Boolean>ask(reply -> reply, Duration.ofMinutes(1)));
            }
        }
    }

    /** Is far slower than its senders. */
    static final class Mailer extends BasicActor<String, Void> {
        Mailer() {
            super(new MailboxConfig(1_000, OverflowPolicy.BLOCK));
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                deliver(receive());
            }
        }

        private static void deliver(String mail) throws InterruptedException {
            Fiber.sleep(100L * mail.length());
        }
    }

    /** Crashes as soon as it runs. */
    static final class Prices extends BasicActor<Void, Integer> {
        @Override
        protected Integer doRun() {
            throw new IllegalStateException("the price list is empty");
        }
    }

    /** Waits while it holds a monitor. */
    static final class Audit extends BasicActor<String, Void> {
        private final List<String> journal = new ArrayList<>();

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                synchronized (journal) {
                    journal.add(receive());
                }
            }
        }
    }

    /** Is well, as are its thousands of peers. */
    static final class Visitor extends BasicActor<String, String> {
        @Override
        protected String doRun() throws InterruptedException {
            return receive();
        }
    }
}
