package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.ArrayList;
import java.util.List;

/** {@link Work.Rings} on Weft. */
final class Rings implements Trial.Rounds {
    private final Results results = new Results();
    private final List<ActorRef<Integer>> heads = new ArrayList<>();

    Rings(Work.Rings work, ActorSystem system) {
        for (int ring = 0; ring < work.count(); ring++) {
            heads.add(system.spawn(new Head(work, results)));
        }
    }

    @Override
    public long round() throws Exception {
        for (ActorRef<Integer> head : heads) {
            head.send(0);
        }
        return results.sumOfNext(heads.size());
    }

    private static final class Head extends BasicActor<Integer, Void> {
        private final Work.Rings work;
        private final Results results;

        Head(Work.Rings work, Results results) {
            this.work = work;
            this.results = results;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            ActorRef<Integer> next = self();
            for (int i = 1; i < work.size(); i++) {
                next = new Relay(next).spawn();
            }
            int lastToken = work.lastToken();
            long sum = 0;
            while (true) {
                Integer token = receive();
                sum += token;
                if (token < lastToken) {
                    next.send(token);
                } else {
                    results.report(sum);
                    sum = 0;
                }
            }
        }
    }

    /** Passes each token on, plus one. */
    static final class Relay extends BasicActor<Integer, Void> {
        private final ActorRef<Integer> next;

        Relay(ActorRef<Integer> next) {
            this.next = next;
        }

        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                next.send(receive() + 1);
            }
        }
    }
}
