package dev.weft.bench.weaving;

/** As {@link BareCalls}, with no wait that the weaver could find. */
public final class NothingToWeave implements Batch {
    @Override
    public long run() throws InterruptedException {
        return fibonacci(BareCalls.DEPTH);
    }

    @Override
    public long runWaiting() throws InterruptedException {
        return fibonacci(-20);
    }

    private static long fibonacci(int n) throws InterruptedException {
        if (n < 0) {
            Thread.sleep(-n);
        }
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }
}
