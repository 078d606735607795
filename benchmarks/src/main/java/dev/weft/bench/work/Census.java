package dev.weft.bench.work;

import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** Counts a crowd of idle actors in and out. */
public final class Census {
    private final int size;
    private final AtomicInteger arrived = new AtomicInteger();
    private final AtomicInteger left = new AtomicInteger();
    private final LongAdder numbers = new LongAdder();
    private final Results results = new Results();

    public Census(int size) {
        this.size = size;
    }

    /** Called by an actor just before it waits. */
    public void arrive() {
        if (arrived.incrementAndGet() == size) {
            results.report(size);
        }
    }

    /** Called by an actor with the number that it received. */
    public void leave(int number) {
        numbers.add(number);
        if (left.incrementAndGet() == size) {
            results.report(numbers.sum());
        }
    }

    public void awaitArrivals() throws InterruptedException, TimeoutException {
        results.next();
    }

    /** Waits until all have left, and returns the sum of their numbers. */
    public long awaitDepartures() throws InterruptedException, TimeoutException {
        return results.next();
    }
}
