package dev.weft.fiber.internal;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;

/** Waits of fibers that cannot suspend: each blocks its carrier, gets it replaced, and is reported once per place. */
final class Pins {
    private final int limit;
    private final Semaphore allowance;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    Pins(int limit) {
        this.limit = limit;
        allowance = new Semaphore(limit);
    }

    void block(Task fiber, Carrier carrier, Runnable parkThread) {
        if (fiber.extras().chosenPins == 0) {
            report(fiber);
        }
        if (!allowance.tryAcquire()) {
            throw new IllegalStateException(fiber + " cannot wait, since " + limit + " fibers are already pinned."
                    + " Remove the causes that the log names, or raise SchedulerConfig.maxPinned");
        }
        try {
            carrier.beginPin();
            blockManaged(fiber, parkThread);
        } finally {
            carrier.becomeBusy();
            allowance.release();
        }
    }

    /** Parks the calling carrier, and has its pool replace it meanwhile. */
    static void blockManaged(Task task, Runnable parkThread) {
        try {
            ForkJoinPool.managedBlock(new ForkJoinPool.ManagedBlocker() {
                @Override
                public boolean block() {
                    parkThread.run();
                    return true;
                }

                @Override
                public boolean isReleasable() {
                    return !task.isBlocked();
                }
            });
        } catch (InterruptedException poolIsClosing) {
            Thread.currentThread().interrupt();
        }
    }

    private void report(Task fiber) {
        Weaving.PinCause cause = Weaving.explainPin();
        if (reported.add(cause.place())) {
            Log.FIBERS.warn(
                    fiber + " is pinned at " + cause.place() + ", so its wait holds a thread: " + cause.remedy());
        }
    }
}
