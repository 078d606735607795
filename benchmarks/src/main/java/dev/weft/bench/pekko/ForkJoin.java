package dev.weft.bench.pekko;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.ArrayList;
import java.util.List;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;
import org.apache.pekko.actor.UntypedAbstractActor;

/** {@link Savina.ForkJoin} on Pekko. */
final class ForkJoin implements Trial.Rounds {
    private final Savina.ForkJoin work;
    private final Results results = new Results();
    private final List<ActorRef> workers = new ArrayList<>();

    ForkJoin(Savina.ForkJoin work, ActorSystem system) {
        this.work = work;
        for (int i = 0; i < work.workers(); i++) {
            workers.add(system.actorOf(Props.create(Worker.class, Worker::new)));
        }
    }

    @Override
    public long round() throws Exception {
        for (int i = 0; i < work.each(); i++) {
            for (ActorRef worker : workers) {
                worker.tell(Work.FanIn.item(i), worker);
            }
        }
        return results.sumOfNext(workers.size());
    }

    private final class Worker extends UntypedAbstractActor {
        private int received;
        private long sum;

        @Override
        public void onReceive(Object item) {
            sum += Savina.ForkJoin.compute((Integer) item);
            if (++received == work.each()) {
                results.report(sum);
                received = 0;
                sum = 0;
            }
        }
    }
}
