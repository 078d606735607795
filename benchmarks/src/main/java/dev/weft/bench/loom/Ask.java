package dev.weft.bench.loom;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** {@link Work.Ask} on virtual threads. The caller keeps one reply queue, and polls it with the timeout. */
final class Ask implements Trial.Rounds {
    private record Request(int number, BlockingQueue<Integer> reply) {}

    private static final long TIMEOUT_NANOS = Work.Ask.TIMEOUT.toNanos();

    private final Work.Ask work;
    private final Results results = new Results();
    private final BlockingQueue<Request> server;
    private final BlockingQueue<Integer> client;
    private final BlockingQueue<Integer> replies;

    Ask(Work.Ask work, Queues queues) {
        this.work = work;
        server = queues.create(1);
        client = queues.create(1);
        replies = queues.create(1);
        Body.start(() -> {
            while (true) {
                Request request = server.take();
                request.reply().put(request.number() + 1);
            }
        });
        Body.start(() -> {
            while (true) {
                results.report(call(client.take()));
            }
        });
    }

    @Override
    public long round() throws Exception {
        if (work.fromThread()) {
            return call(work.calls());
        }
        client.put(work.calls());
        return results.next();
    }

    private long call(int calls) throws InterruptedException, TimeoutException {
        long sum = 0;
        for (int i = 0; i < calls; i++) {
            server.put(new Request(i, replies));
            Integer reply = replies.poll(TIMEOUT_NANOS, TimeUnit.NANOSECONDS);
            if (reply == null) {
                throw new TimeoutException("The server did not answer call " + i);
            }
            sum += reply;
        }
        return sum;
    }
}
