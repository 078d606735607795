package dev.weft.ring;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.agent.IdleStrategy;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** An interrupt of a consumer that waits is reported once, and costs no event. */
class RingInterruptTest extends RingFixture {
    private final Semaphore idling = new Semaphore(0);
    private final Semaphore goOn = new Semaphore(0);
    private final AtomicInteger pauses = new AtomicInteger();
    private final AtomicInteger reports = new AtomicInteger();
    private final List<Boolean> flagInHandler = new CopyOnWriteArrayList<>();

    /** Its first pause lasts until the test has published, and ends interrupted. */
    private final IdleStrategy interruptedOnce = () -> {
        if (pauses.getAndIncrement() == 0) {
            idling.release();
            goOn.acquireUninterruptibly();
            Thread.currentThread().interrupt();
        }
    };

    @Test
    void evenIfAnEventIsThereAndTheErrorHandlerSetsTheFlagAgain() throws Exception {
        RingBuilder<Cell> builder = builder(4)
                .onThreads(Thread::new, () -> interruptedOnce)
                .onError((consumer, error, cell, sequence) -> {
                    reports.incrementAndGet();
                    Thread.currentThread().interrupt();
                });
        builder.handle("only", (cell, sequence) -> flagInHandler.add(Thread.interrupted()));
        Ring<Cell> ring = start(builder);
        idling.acquire();

        publish(ring, 0, 1);
        goOn.release();

        eventually().until(() -> pauses.get() > 2);
        drain(ring);
        assertThat(flagInHandler).containsExactly(false);
        assertThat(reports).hasValue(1);
    }
}
