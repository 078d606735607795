package dev.weft.fiber.internal;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The fibers that wait their turn in order: those woken from outside or by a timer, and those that yielded. Busy
 * carriers poll it. For idle ones, a job that polls it stands in the pool whenever it is not empty: that job clears
 * {@code summoned} before it polls, and an adder reads it after adding, so one of them sees the other.
 */
final class SharedQueue {
    private final Queue<Task> fibers = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean summoned = new AtomicBoolean();
    private final CarrierPool pool;

    SharedQueue(CarrierPool pool) {
        this.pool = pool;
    }

    void add(Task fiber) {
        fibers.add(fiber);
        summon();
    }

    @Nullable
    Task poll() {
        return fibers.poll();
    }

    boolean isEmpty() {
        return fibers.isEmpty();
    }

    private void summon() {
        if (!summoned.get() && summoned.compareAndSet(false, true)) {
            pool.offer(new Summons());
        }
    }

    /**
     * Stands in for a summons during a short wait, unless there is other work or another carrier does that. Then gives the
     * oldest fiber, if any has come.
     */
    @Nullable
    Task pollAfter(Runnable wait) {
        if (pool.getQueuedTaskCount() > 0 || pool.hasQueuedSubmissions() || !summoned.compareAndSet(false, true)) {
            return null;
        }
        wait.run();
        return answerSummons();
    }

    private @Nullable Task answerSummons() {
        summoned.set(false);
        Task fiber = poll();
        if (!isEmpty()) {
            summon();
        }
        return fiber;
    }

    private final class Summons extends Job {
        @Override
        void run(Carrier carrier) {
            Task fiber = answerSummons();
            if (fiber != null) {
                carrier.runFrom(fiber, true);
            }
        }
    }
}
