package dev.weft.fiber.internal;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The threads behind {@code Fiber.blocking}: a call takes an idle thread, else a new one, and at the limit it queues. */
final class BlockingPool {
    private BlockingPool() {}

    static ExecutorService create(int maxThreads, ThreadFactory threads) {
        LinkedTransferQueue<Runnable> queue = new LinkedTransferQueue<>() {
            @Override
            public boolean offer(Runnable call) {
                return tryTransfer(call); // refusing makes the executor add a thread
            }
        };
        // The one core thread never times out, so a queued call always has a taker.
        return new ThreadPoolExecutor(1, maxThreads, 30, TimeUnit.SECONDS, queue, threads, (call, executor) -> {
            if (executor.isShutdown()) {
                throw new RejectedExecutionException("the scheduler is closed");
            }
            queue.put(call);
        });
    }
}
