package dev.weft.soak;

import static dev.weft.soak.Violation.check;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter.Reason;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import dev.weft.supervision.ChildSpec;
import dev.weft.supervision.DynamicSpec;
import dev.weft.supervision.DynamicSupervisor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** Starts children of one dynamic supervisor under ever new keys, and removes them while they work and crash. */
final class Keys implements Activity {
    private static final int CHILDREN = 20;

    private final Site site;
    private final DynamicSupervisor<Long, Message> supervisor;

    Keys(Site site) {
        this.site = site;
        supervisor = DynamicSpec.<Long, Message>of("keys", this::childFor)
                .maxRestarts(100_000, Duration.ofMillis(100))
                .start(site.system);
    }

    private ChildSpec<Message> childFor(long key) {
        AtomicLong seeds = new AtomicLong(key);
        MailboxConfig mailbox = new MailboxConfig(8, OverflowPolicy.BLOCK);
        return ChildSpec.of("key" + key, () -> new Sink(site.books, mailbox, 0.02, seeds.incrementAndGet()));
    }

    @Override
    public void playRound(SplittableRandom random) throws Exception {
        Ledger ledger = site.books.open(CHILDREN, 50, Set.of(Reason.RECIPIENT_DOWN));
        long[] keys = random.longs(CHILDREN).toArray();
        List<ActorRef<?>> senders = new ArrayList<>();
        for (long key : keys) {
            Sender sender = new Sender(ledger, senders.size(), supervisor.getOrStart(key), true, random.nextLong());
            senders.add(site.spawn(sender, random));
        }
        for (long key : keys) {
            if (random.nextInt(4) == 0) {
                supervisor.getOrStart(key).kill();
            }
            check(supervisor.remove(key), "the permanent child of key %d was gone", key);
        }
        for (ActorRef<?> sender : senders) {
            Site.awaitEnd(sender);
        }
        site.books.balance(ledger);
        check(supervisor.keys().isEmpty(), "removed keys are left: %s", supervisor.keys());
    }
}
