package dev.weft.bench.pekko;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** {@link Work.Skynet} on Pekko. All nodes share one {@code Props}, and learn their leaves from a message. */
final class Skynet implements Trial.Rounds {
    private record Span(int first, int leaves) {}

    private static final Props NODE = Props.create(Node.class, Node::new);

    private final Work.Skynet work;
    private final Results results = new Results();
    private final ActorRef collector;

    Skynet(Work.Skynet work, ActorSystem system) {
        this.work = work;
        collector = system.actorOf(Props.create(Collector.class, () -> new Collector(results)));
    }

    @Override
    public long round() throws Exception {
        collector.tell(new Span(0, work.leaves()), ActorRef.noSender());
        return results.next();
    }

    private static final class Collector extends UntypedAbstractActor {
        private final Results results;

        Collector(Results results) {
            this.results = results;
        }

        @Override
        public void onReceive(Object message) {
            if (message instanceof Long sum) {
                results.report(sum);
            } else {
                getContext().actorOf(NODE).tell(message, getSelf());
            }
        }
    }

    private static final class Node extends UntypedAbstractActor {
        private int answers;
        private long sum;

        @Override
        public void onReceive(Object message) {
            if (message instanceof Span span) {
                split(span);
                return;
            }
            sum += (Long) message;
            if (++answers == Work.Skynet.BRANCHES) {
                finish(sum);
            }
        }

        private void split(Span span) {
            if (span.leaves() == 1) {
                finish(span.first());
                return;
            }
            int share = span.leaves() / Work.Skynet.BRANCHES;
            for (int i = 0; i < Work.Skynet.BRANCHES; i++) {
                getContext().actorOf(NODE).tell(new Span(span.first() + i * share, share), getSelf());
            }
        }

        private void finish(long total) {
            getContext().getParent().tell(total, getSelf());
            getContext().stop(getSelf());
        }
    }
}
