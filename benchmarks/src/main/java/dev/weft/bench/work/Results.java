package dev.weft.bench.work;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Carries results from actors to the measuring thread, in the same way for every contender. */
public final class Results {
    private static final int PATIENCE_SECONDS = 60;

    private final BlockingQueue<Long> reported = new LinkedTransferQueue<>();

    /** Hands over a result without waiting. */
    public void report(long result) {
        reported.add(result);
    }

    /** Waits for the next result. */
    public long next() throws InterruptedException, TimeoutException {
        Long result = reported.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
        if (result == null) {
            throw new TimeoutException("No actor reported a result in " + PATIENCE_SECONDS + " s");
        }
        return result;
    }

    /** Waits for the next {@code count} results and adds them up. */
    public long sumOfNext(int count) throws InterruptedException, TimeoutException {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += next();
        }
        return sum;
    }
}
