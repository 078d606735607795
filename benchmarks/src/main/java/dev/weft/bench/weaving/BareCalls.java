package dev.weft.bench.weaving;

import dev.weft.fiber.Fiber;

/** The worst case: a woven method that does nothing but call. */
public final class BareCalls implements Batch {
    static final int DEPTH = 28;

    /** The calls that {@code fibonacci(DEPTH)} makes, its own included. */
    static final int CALLS = 1_028_457;

    @Override
    public long run() throws InterruptedException {
        return fibonacci(DEPTH);
    }

    @Override
    public long runWaiting() throws InterruptedException {
        return fibonacci(-20);
    }

    private static long fibonacci(int n) throws InterruptedException {
        if (n < 0) {
            Fiber.sleep(-n);
        }
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }
}
