package dev.weft.fiber;

import dev.weft.testing.LogCapture;
import dev.weft.testing.Schedulers;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A scheduler with two carriers, one with a single carrier, and the log. */
abstract class SchedulerFixture {
    static final long FOR_EVER = 3_600_000;

    @RegisterExtension
    @Order(1)
    final LogCapture log = new LogCapture();

    @RegisterExtension
    @Order(2)
    final Schedulers schedulers = new Schedulers();

    final Scheduler scheduler = schedulers.withCarriers(2);
    final Scheduler single = schedulers.withCarriers(1);

    <V> Fiber<V> start(Callable<V> body) {
        return Fiber.start(scheduler, "test", body);
    }

    /** A body that ends only by an interrupt or a kill. */
    static Void sleepForEver() throws InterruptedException {
        Strand.sleep(FOR_EVER);
        return null;
    }

    /** Holds the thread without waiting in Weft. */
    static void computeUntil(BooleanSupplier done) {
        while (!done.getAsBoolean() && !Thread.currentThread().isInterrupted()) {
            Thread.onSpinWait();
        }
    }

    static void joinAll(List<? extends Fiber<?>> fibers) throws Exception {
        for (Fiber<?> fiber : fibers) {
            fiber.join();
        }
    }
}
