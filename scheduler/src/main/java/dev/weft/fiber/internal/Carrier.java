package dev.weft.fiber.internal;

import dev.weft.fiber.spi.Continuation;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/** A thread that runs fibers. */
public final class Carrier extends ForkJoinWorkerThread {
    @Nullable
    Continuation mounted;

    Carrier(ForkJoinPool pool) {
        super(pool);
    }

    /** The fiber that runs on the calling thread, if any. */
    public static @Nullable Continuation mounted() {
        return Thread.currentThread() instanceof Carrier carrier ? carrier.mounted : null;
    }
}
