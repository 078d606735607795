package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import dev.weft.channel.Channels;
import dev.weft.mailbox.MailboxConfig;
import java.util.ArrayList;
import java.util.List;

/** {@link Work.FanIn} on Weft, into the default mailbox or a ring. */
final class FanIn implements Trial.Rounds {
    private final Work.FanIn work;
    private final Results results = new Results();
    private final List<ActorRef<Integer>> senders = new ArrayList<>();

    FanIn(Work.FanIn work, ActorSystem system) {
        this.work = work;
        MailboxConfig mailbox = work.intoRing()
                ? MailboxConfig.ring(Work.FanIn.CAPACITY, Channels.OverflowPolicy.BLOCK)
                : new MailboxConfig(-1, Channels.OverflowPolicy.BLOCK);
        ActorRef<Integer> sink = system.spawn(new Sink(mailbox, work.operations(), results));
        for (int i = 0; i < work.senders(); i++) {
            senders.add(system.spawn(new Sender(sink)));
        }
    }

    @Override
    public long round() throws Exception {
        for (ActorRef<Integer> sender : senders) {
            sender.send(work.each());
        }
        return results.next();
    }

    private static final class Sender extends BasicActor<Integer, Void> {
        private final ActorRef<Integer> sink;

        Sender(ActorRef<Integer> sink) {
            this.sink = sink;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                flood(receive());
            }
        }

        private void flood(int count) {
            for (int i = 0; i < count; i++) {
                sink.send(Work.FanIn.item(i));
            }
        }
    }

    private static final class Sink extends BasicActor<Integer, Void> {
        private final long count;
        private final Results results;

        Sink(MailboxConfig mailbox, long count, Results results) {
            super(mailbox);
            this.count = count;
            this.results = results;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                results.report(sum());
            }
        }

        private long sum() throws InterruptedException {
            long sum = 0;
            for (long i = 0; i < count; i++) {
                sum += receive();
            }
            return sum;
        }
    }
}
