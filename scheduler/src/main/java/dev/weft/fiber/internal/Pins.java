package dev.weft.fiber.internal;

import dev.weft.fiber.SchedulerConfig;
import dev.weft.fiber.internal.Weaving.PinCause;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import jdk.jfr.FlightRecorder;

/** Waits of fibers that cannot suspend: each blocks its carrier, gets it replaced, and is reported once per place. */
final class Pins {
    private final SchedulerConfig config;
    private final Semaphore allowance;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();
    private final LongAdder count = new LongAdder();

    Pins(SchedulerConfig config) {
        this.config = config;
        allowance = new Semaphore(config.maxPinned());
    }

    long count() {
        return count.sum();
    }

    void block(Task fiber, Runnable holdThread) {
        Extras extras = fiber.extras();
        extras.pinCause = extras.chosenPins == 0 ? report(fiber) : null;
        if (!allowance.tryAcquire()) {
            throw new IllegalStateException(
                    fiber + " cannot wait, since " + config.maxPinned()
                            + " fibers are already pinned. Remove the causes that the log names, or raise SchedulerConfig.maxPinned");
        }
        try {
            holdThread.run();
        } finally {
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

    /** A refusal is logged too, since the code that it is thrown at may swallow it. */
    private PinCause report(Task fiber) {
        PinCause cause = Weaving.explainPin();
        if (reported.add(cause.place())) {
            Log.FIBERS.warn(
                    fiber + " is pinned at " + cause.place() + ", so its wait holds a thread: " + cause.remedy());
        }
        count.increment();
        fiber.onPin();
        if (FlightRecorder.isInitialized()) {
            PinEvent.emit(fiber, cause);
        }
        if (config.failOnPin()) {
            throw new IllegalStateException(fiber + " would pin at " + cause.place()
                    + ", and SchedulerConfig.failOnPin is set: " + cause.remedy());
        }
        return cause;
    }
}
