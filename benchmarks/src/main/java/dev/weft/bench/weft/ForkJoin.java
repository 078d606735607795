package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.ArrayList;
import java.util.List;

/** {@link Savina.ForkJoin} on Weft. */
final class ForkJoin implements Trial.Rounds {
    private final Savina.ForkJoin work;
    private final Results results = new Results();
    private final List<ActorRef<Integer>> workers = new ArrayList<>();

    ForkJoin(Savina.ForkJoin work, ActorSystem system) {
        this.work = work;
        for (int i = 0; i < work.workers(); i++) {
            workers.add(system.spawn(new Worker()));
        }
    }

    @Override
    public long round() throws Exception {
        for (int i = 0; i < work.each(); i++) {
            for (ActorRef<Integer> worker : workers) {
                worker.send(Work.FanIn.item(i));
            }
        }
        return results.sumOfNext(workers.size());
    }

    private final class Worker extends BasicActor<Integer, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                long sum = 0;
                for (int i = 0; i < work.each(); i++) {
                    sum += Savina.ForkJoin.compute(receive());
                }
                results.report(sum);
            }
        }
    }
}
