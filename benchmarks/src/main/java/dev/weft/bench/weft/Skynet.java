package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;

/** {@link Work.Skynet} on Weft. */
final class Skynet implements Trial.Rounds {
    private final Work.Skynet work;
    private final ActorSystem system;
    private final Results results = new Results();
    private final ActorRef<Long> collector;

    Skynet(Work.Skynet work, ActorSystem system) {
        this.work = work;
        this.system = system;
        collector = system.spawn(new Collector());
    }

    @Override
    public long round() throws Exception {
        system.spawn(new Node(collector, 0, work.leaves()));
        return results.next();
    }

    private final class Collector extends BasicActor<Long, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                results.report(receive());
            }
        }
    }

    private static final class Node extends BasicActor<Long, Void> {
        private final ActorRef<Long> parent;
        private final int first;
        private final int leaves;

        Node(ActorRef<Long> parent, int first, int leaves) {
            this.parent = parent;
            this.first = first;
            this.leaves = leaves;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            parent.send(leaves == 1 ? first : sumOfChildren());
            return null;
        }

        private long sumOfChildren() throws InterruptedException {
            int share = leaves / Work.Skynet.BRANCHES;
            for (int i = 0; i < Work.Skynet.BRANCHES; i++) {
                new Node(self(), first + i * share, share).spawn();
            }
            long sum = 0;
            for (int i = 0; i < Work.Skynet.BRANCHES; i++) {
                sum += receive();
            }
            return sum;
        }
    }
}
