package dev.weft.soak;

import dev.weft.actor.ActorRef;
import dev.weft.actor.DeadLetter.Reason;
import dev.weft.channel.Channels.OverflowPolicy;
import dev.weft.mailbox.MailboxConfig;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/** Floods a small mailbox of any kind and policy, and kills some of the senders, or ends the receiver, meanwhile. */
record Policies(Site site) implements Activity {
    @Override
    public void playRound(SplittableRandom random) throws Exception {
        MailboxConfig mailbox = Site.anyMailbox(random);
        boolean endsEarly = random.nextInt(4) == 0;
        int senders = random.nextInt(1, 7);
        Ledger ledger = site.books.open(senders, 500, reasons(mailbox.policy(), endsEarly));
        ActorRef<Message> sink = site.spawn(new Sink(site.books, mailbox, 0, random.nextLong()), random);

        List<ActorRef<?>> started = new ArrayList<>();
        int doomed = random.nextInt(senders);
        for (int index = 0; index < senders; index++) {
            started.add(site.spawn(new Sender(ledger, index, sink, index >= doomed, random.nextLong()), random));
        }
        Thread.sleep(random.nextInt(3));
        started.subList(0, doomed).forEach(ActorRef::kill);
        if (endsEarly) {
            Site.<Runnable>oneOf(random, sink::stop, sink::kill).run();
        }
        for (ActorRef<?> sender : started) {
            Site.awaitEnd(sender);
        }
        site.books.balance(ledger);
        sink.stop();
        Site.awaitEnd(sink);
    }

    private static Set<Reason> reasons(OverflowPolicy policy, boolean endsEarly) {
        Set<Reason> reasons = switch (policy) {
            case BLOCK, BACKOFF -> EnumSet.noneOf(Reason.class);
            case DROP -> EnumSet.of(Reason.MAILBOX_FULL);
            case DISPLACE -> EnumSet.of(Reason.DISPLACED);
            case THROW -> EnumSet.of(Reason.MAILBOX_FULL, Reason.RECIPIENT_DOWN);
        };
        if (endsEarly) {
            reasons.add(Reason.RECIPIENT_DOWN);
        }
        return reasons;
    }
}
