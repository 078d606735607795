package dev.weft.fiber.internal;

import java.util.concurrent.ForkJoinPool;

/**
 * A bounded set of threads that stand in for stuck carriers. They have a pool of their own, because a ForkJoin pool
 * cannot be grown from outside on JDK 17. A spare serves the shared queue until that is empty or it is dismissed.
 */
final class Spares {
    private final ForkJoinEngine engine;
    private final CarrierPool pool;

    /** A spare has been called and has not yet begun, perhaps because all are stuck too. */
    private volatile boolean called;

    Spares(ForkJoinEngine engine) {
        this.engine = engine;
        pool = new CarrierPool(engine, Carrier.Role.SPARE, engine.config.maxSpares());
    }

    /** Called by the watchdog alone. */
    void callIfWorkWaits() {
        if (!called && !engine.shared.isEmpty()) {
            called = true;
            pool.offer(new Shift());
        }
    }

    /**
     * Whether a spare that pins needs no replacement, since the watchdog has plenty more to call. JDK 17 would start a
     * thread for each such wait, however many are idle, until the pool is full.
     */
    static boolean canDoWithoutOne(ForkJoinPool pool) {
        return pool.getActiveThreadCount() <= pool.getParallelism() / 8;
    }

    void close() {
        pool.shutdownNow();
    }

    private final class Shift extends Job {
        @Override
        void run(Carrier spare) {
            called = false;
            if (spare.mounted != null) {
                return; // picked up by a fiber's ForkJoin join; the watchdog will call again
            }
            spare.dismissed = false;
            while (!spare.dismissed) {
                Task fiber = engine.shared.poll();
                if (fiber == null) {
                    return;
                }
                spare.runFrom(fiber, false);
            }
        }
    }
}
