package dev.weft.bench.loom;

import dev.weft.bench.work.Census;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;

/** {@link Work.Idle} on virtual threads. An array queue has a single slot. */
final class Idle implements Trial.Crowd {
    private final Work.Idle work;
    private final Queues queues;
    private final Census census;
    private final List<BlockingQueue<Integer>> inboxes;

    Idle(Work.Idle work, Queues queues) {
        this.work = work;
        this.queues = queues;
        census = new Census(work.actors());
        inboxes = new ArrayList<>(work.actors());
    }

    @Override
    public void gather() throws Exception {
        for (int i = 0; i < work.actors(); i++) {
            BlockingQueue<Integer> inbox = queues.create(1);
            Body.start(() -> {
                census.arrive();
                census.leave(inbox.take());
            });
            inboxes.add(inbox);
        }
        census.awaitArrivals();
    }

    @Override
    public long dismiss() throws Exception {
        for (int i = 0; i < inboxes.size(); i++) {
            inboxes.get(i).put(i);
        }
        return census.awaitDepartures();
    }
}
