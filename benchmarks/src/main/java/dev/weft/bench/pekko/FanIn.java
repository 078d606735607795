package dev.weft.bench.pekko;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** {@link Work.FanIn} on Pekko. The mailbox is always unbounded, since a bounded one drops or blocks a thread. */
final class FanIn implements Trial.Rounds {
    private final Work.FanIn work;
    private final Results results = new Results();
    private final List<ActorRef> senders = new ArrayList<>();

    FanIn(Work.FanIn work, ActorSystem system) {
        this.work = work;
        ActorRef sink = system.actorOf(Props.create(Sink.class, () -> new Sink(work.operations(), results)));
        for (int i = 0; i < work.senders(); i++) {
            senders.add(system.actorOf(Props.create(Sender.class, () -> new Sender(sink))));
        }
    }

    @Override
    public long round() throws Exception {
        for (ActorRef sender : senders) {
            sender.tell(work.each(), ActorRef.noSender());
        }
        return results.next();
    }

    private static final class Sender extends UntypedAbstractActor {
        private final ActorRef sink;

        Sender(ActorRef sink) {
            this.sink = sink;
        }

        @Override
        public void onReceive(Object message) {
            int count = (Integer) message;
            for (int i = 0; i < count; i++) {
                sink.tell(Work.FanIn.item(i), getSelf());
            }
        }
    }

    private static final class Sink extends UntypedAbstractActor {
        private final long count;
        private final Results results;
        private long received;
        private long sum;

        Sink(long count, Results results) {
            this.count = count;
            this.results = results;
        }

        @Override
        public void onReceive(Object item) {
            sum += (Integer) item;
            if (++received == count) {
                results.report(sum);
                received = 0;
                sum = 0;
            }
        }
    }
}
