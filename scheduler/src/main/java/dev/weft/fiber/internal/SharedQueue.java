package dev.weft.fiber.internal;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The fibers that wait their turn in order: those woken from outside or by a timer, and most that yielded. Busy
 * carriers poll it. For idle ones, a job that polls it stands in the pool whenever it is not empty, or a carrier lingers
 * in its place. Either clears {@code summoned} and then looks again, and an adder reads it after adding, so one of them
 * sees the other.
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

    /** Takes the place of a summons, unless there is other work or one stands. The caller owes an {@link #endSummons}. */
    boolean tryStandIn() {
        return !pool.hasJobs() && summoned.compareAndSet(false, true);
    }

    void endSummons() {
        summoned.set(false);
        if (!isEmpty()) {
            summon();
        }
    }

    final class Summons extends Job {
        Summons successor() {
            return new Summons();
        }

        @Override
        void run(Carrier carrier) {
            Task fiber = poll();
            endSummons();
            if (fiber != null) {
                carrier.runFrom(fiber, true);
            }
        }
    }
}
