package dev.weft.bench.loom;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.concurrent.BlockingQueue;

/** {@link Work.Skynet} on virtual threads. A leaf receives nothing, so it has no queue. */
final class Skynet implements Trial.Rounds {
    private final Work.Skynet work;
    private final Queues queues;

    Skynet(Work.Skynet work, Queues queues) {
        this.work = work;
        this.queues = queues;
    }

    @Override
    public long round() throws Exception {
        Results results = new Results();
        Body.start(() -> results.report(sum(0, work.leaves())));
        return results.next();
    }

    private long sum(int first, int leaves) throws InterruptedException {
        if (leaves == 1) {
            return first;
        }
        BlockingQueue<Long> inbox = queues.create(Work.Skynet.BRANCHES);
        int share = leaves / Work.Skynet.BRANCHES;
        for (int i = 0; i < Work.Skynet.BRANCHES; i++) {
            int from = first + i * share;
            Body.start(() -> inbox.put(sum(from, share)));
        }
        long sum = 0;
        for (int i = 0; i < Work.Skynet.BRANCHES; i++) {
            sum += inbox.take();
        }
        return sum;
    }
}
