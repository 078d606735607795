package dev.weft.soak;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter.Reason;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.fiber.Fiber;
import dev.weft.mailbox.MailboxConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Actors wait where they cannot suspend, call blocking code and block their carriers. One is killed at it. */
record Pins(Site site) implements Activity {
    private static final int ACTORS = 4;

    @Override
    public void playRound(SplittableRandom random) throws Exception {
        Ledger ledger = site.books.open(ACTORS, 100, Set.of(Reason.RECIPIENT_DOWN));
        List<ActorRef<Message>> pinned = new ArrayList<>();
        List<ActorRef<?>> senders = new ArrayList<>();
        for (int index = 0; index < ACTORS; index++) {
            pinned.add(site.system.spawn(new Pinned(site.books, random.nextLong()), site.anyScheduler(random)));
            senders.add(site.spawn(new Sender(ledger, index, pinned.get(index), true, random.nextLong()), random));
        }
        Thread.sleep(random.nextInt(5));
        pinned.get(0).kill();
        for (ActorRef<?> sender : senders) {
            Site.awaitEnd(sender);
        }
        site.books.balance(ledger);
        for (ActorRef<?> actor : pinned) {
            actor.stop();
            Site.awaitEnd(actor);
        }
    }

    private static final class Pinned extends Sink {
        Pinned(Books books, long seed) {
            super(books, new MailboxConfig(4, OverflowPolicy.BLOCK), 0, seed);
        }

        @Override
        protected Void doRun() throws Exception {
            while (true) {
                switch (random.nextInt(32)) {
                    case 0 -> Thread.sleep(3);
                    case 1, 2 -> Fiber.blocking(Thread::currentThread);
                    case 3, 4, 5, 6 -> takeUnderMonitor();
                    case 7, 8, 9, 10 -> Fiber.pinned(this::takeAndReturn);
                    default -> takeOne();
                }
            }
        }

        private synchronized void takeUnderMonitor() throws InterruptedException {
            takeOne();
        }

        private Void takeAndReturn() throws InterruptedException {
            takeOne();
            return null;
        }
    }
}
