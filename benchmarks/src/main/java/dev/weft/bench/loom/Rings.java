package dev.weft.bench.loom;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** {@link Work.Rings} on virtual threads. */
final class Rings implements Trial.Rounds {
    private final Results results = new Results();
    private final List<BlockingQueue<Integer>> heads = new ArrayList<>();

    Rings(Work.Rings work, Queues queues) {
        for (int ring = 0; ring < work.count(); ring++) {
            BlockingQueue<Integer> head = queues.create(1);
            BlockingQueue<Integer> next = head;
            for (int i = 1; i < work.size(); i++) {
                next = startRelay(queues.create(1), next);
            }
            startHead(head, next, work.lastToken());
            heads.add(head);
        }
    }

    @Override
    public long round() throws Exception {
        for (BlockingQueue<Integer> head : heads) {
            head.put(0);
        }
        return results.sumOfNext(heads.size());
    }

    private void startHead(BlockingQueue<Integer> inbox, BlockingQueue<Integer> next, int lastToken) {
        Body.start(() -> {
            long sum = 0;
            while (true) {
                Integer token = inbox.take();
                sum += token;
                if (token < lastToken) {
                    next.put(token);
                } else {
                    results.report(sum);
                    sum = 0;
                }
            }
        });
    }

    private static BlockingQueue<Integer> startRelay(BlockingQueue<Integer> inbox, BlockingQueue<Integer> next) {
        Body.start(() -> {
            while (true) {
                next.put(inbox.take() + 1);
            }
        });
        return inbox;
    }
}
