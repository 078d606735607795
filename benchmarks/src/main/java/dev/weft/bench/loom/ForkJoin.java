package dev.weft.bench.loom;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** {@link Savina.ForkJoin} on virtual threads. */
final class ForkJoin implements Trial.Rounds {
    private final Savina.ForkJoin work;
    private final Results results = new Results();
    private final List<BlockingQueue<Integer>> workers = new ArrayList<>();

    ForkJoin(Savina.ForkJoin work, Queues queues) {
        this.work = work;
        for (int i = 0; i < work.workers(); i++) {
            BlockingQueue<Integer> inbox = queues.create(work.each());
            workers.add(inbox);
            Body.start(() -> serve(inbox));
        }
    }

    @Override
    public long round() throws Exception {
        for (int i = 0; i < work.each(); i++) {
            for (BlockingQueue<Integer> worker : workers) {
                worker.put(Work.FanIn.item(i));
            }
        }
        return results.sumOfNext(workers.size());
    }

    private void serve(BlockingQueue<Integer> inbox) throws InterruptedException {
        while (true) {
            long sum = 0;
            for (int i = 0; i < work.each(); i++) {
                sum += Savina.ForkJoin.compute(inbox.take());
            }
            results.report(sum);
        }
    }
}
