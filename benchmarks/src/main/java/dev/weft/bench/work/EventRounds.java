package dev.weft.bench.work;

import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;

/** All of {@link Work.Events} but the ring: the producers' threads, the event, and the consumer's sum. */
public abstract class EventRounds implements Trial.Rounds {
    protected static final ThreadFactory THREADS = Thread.ofPlatform().daemon().factory();

    /** The sum stands in the middle of an array, so that it shares its cache line with nothing. */
    private static final int SUM = 16;

    private final Work.Events work;
    private final ExecutorService producers;
    private final Results results = new Results();
    private final long[] tally = new long[2 * SUM];

    /** What each slot holds. */
    public static final class Event {
        public long value;
    }

    protected EventRounds(Work.Events work) {
        this.work = work;
        producers = Executors.newFixedThreadPool(work.producers(), THREADS);
    }

    /** Claims, fills and publishes the numbers below {@code count}, one at a time. */
    protected abstract void produce(int count) throws InterruptedException;

    /** The consumer's handler. */
    protected final void consume(Event event) {
        tally[SUM] += event.value;
        if (++tally[SUM + 1] == work.operations()) {
            results.report(tally[SUM]);
            tally[SUM] = 0;
            tally[SUM + 1] = 0;
        }
    }

    @Override
    public final long round() throws Exception {
        Callable<Integer> producer = () -> {
            produce(work.each());
            return work.each();
        };
        for (Future<Integer> produced : producers.invokeAll(Collections.nCopies(work.producers(), producer))) {
            produced.get();
        }
        return results.next();
    }
}
