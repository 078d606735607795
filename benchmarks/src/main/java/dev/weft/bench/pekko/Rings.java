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

/** {@link Work.Rings} on Pekko. */
final class Rings implements Trial.Rounds {
    private final Results results = new Results();
    private final List<ActorRef> heads = new ArrayList<>();

    Rings(Work.Rings work, ActorSystem system) {
        for (int ring = 0; ring < work.count(); ring++) {
            heads.add(system.actorOf(Props.create(Head.class, () -> new Head(work, results))));
        }
    }

    @Override
    public long round() throws Exception {
        for (ActorRef head : heads) {
            head.tell(0, ActorRef.noSender());
        }
        return results.sumOfNext(heads.size());
    }

    private static final class Head extends UntypedAbstractActor {
        private final int lastToken;
        private final Results results;
        private ActorRef next = getSelf();
        private long sum;

        Head(Work.Rings work, Results results) {
            this.lastToken = work.lastToken();
            this.results = results;
            for (int i = 1; i < work.size(); i++) {
                ActorRef successor = next;
                next = getContext().actorOf(Props.create(Relay.class, () -> new Relay(successor)));
            }
        }

        @Override
        public void onReceive(Object message) {
            int token = (Integer) message;
            sum += token;
            if (token < lastToken) {
                next.tell(message, getSelf());
            } else {
                results.report(sum);
                sum = 0;
            }
        }
    }

    private static final class Relay extends UntypedAbstractActor {
        private final ActorRef next;

        Relay(ActorRef next) {
            this.next = next;
        }

        @Override
        public void onReceive(Object token) {
            next.tell((Integer) token + 1, getSelf());
        }
    }
}
