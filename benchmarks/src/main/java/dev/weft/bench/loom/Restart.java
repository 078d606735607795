package dev.weft.bench.loom;

import dev.weft.bench.work.Crashes;
import dev.weft.bench.work.Crashes.Order;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.concurrent.BlockingQueue;

/** {@link Work.Restart} on virtual threads: a supervisor starts a new thread on the same queue when the last dies. */
final class Restart implements Trial.Rounds {
    private final Work.Restart work;
    private final Crashes crashes = new Crashes();
    private final BlockingQueue<Order> inbox;
    private final BlockingQueue<RuntimeException> deaths;

    Restart(Work.Restart work, Queues queues) {
        this.work = work;
        inbox = queues.create(work.crashes() + 1);
        deaths = queues.create(1);
        Body.start(() -> {
            while (true) {
                Body.start(this::child);
                deaths.take();
            }
        });
    }

    @Override
    public long round() throws Exception {
        for (int i = 0; i < work.crashes(); i++) {
            inbox.put(Order.CRASH);
        }
        inbox.put(Order.REPORT);
        return crashes.awaitReport();
    }

    private void child() throws InterruptedException {
        crashes.started();
        try {
            while (true) {
                crashes.obey(inbox.take());
            }
        } catch (RuntimeException crash) {
            deaths.put(crash);
        }
    }
}
