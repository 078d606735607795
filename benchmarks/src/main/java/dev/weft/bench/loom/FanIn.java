package dev.weft.bench.loom;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** {@link Work.FanIn} on virtual threads. */
final class FanIn implements Trial.Rounds {
    private final Work.FanIn work;
    private final Results results = new Results();
    private final List<BlockingQueue<Integer>> senders = new ArrayList<>();

    FanIn(Work.FanIn work, Queues queues) {
        this.work = work;
        BlockingQueue<Integer> sink = queues.create(Work.FanIn.CAPACITY);
        Body.start(() -> {
            while (true) {
                results.report(sum(sink, work.operations()));
            }
        });
        for (int i = 0; i < work.senders(); i++) {
            BlockingQueue<Integer> inbox = queues.create(1);
            Body.start(() -> {
                while (true) {
                    flood(sink, inbox.take());
                }
            });
            senders.add(inbox);
        }
    }

    @Override
    public long round() throws Exception {
        for (BlockingQueue<Integer> sender : senders) {
            sender.put(work.each());
        }
        return results.next();
    }

    private static void flood(BlockingQueue<Integer> sink, int count) throws InterruptedException {
        for (int i = 0; i < count; i++) {
            sink.put(Work.FanIn.item(i));
        }
    }

    private static long sum(BlockingQueue<Integer> sink, long count) throws InterruptedException {
        long sum = 0;
        for (long i = 0; i < count; i++) {
            sum += sink.take();
        }
        return sum;
    }
}
