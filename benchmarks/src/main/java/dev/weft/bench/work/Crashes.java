package dev.weft.bench.work;

import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/** What a crashing child does, whichever contender supervises it. */
public final class Crashes {
    /** The child's messages. */
    public enum Order {
        CRASH,
        REPORT
    }

    /** It has no stack trace, whose cost would depend on how deep each contender calls its actors. */
    private static final class Crash extends RuntimeException {
        Crash() {
            super("crashing as ordered", null, false, false);
        }
    }

    private final AtomicLong restarts = new AtomicLong(-1);
    private final Results results = new Results();

    /** Called once by each incarnation of the child. */
    public void started() {
        restarts.incrementAndGet();
    }

    /** Throws, or reports the number of restarts since the last report. */
    public void obey(Order order) {
        switch (order) {
            case CRASH -> throw new Crash();
            case REPORT -> results.report(restarts.getAndSet(0));
        }
    }

    public long awaitReport() throws InterruptedException, TimeoutException {
        return results.next();
    }
}
