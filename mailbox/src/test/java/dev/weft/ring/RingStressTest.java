package dev.weft.ring;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.fiber.internal.Spin;
import dev.weft.testing.StrandKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Real strands on small rings, where nearly every event needs a wake-up. A lost one hangs the test. */
@Timeout(600)
class RingStressTest extends RingFixture {
    private static final int EVENTS = Integer.getInteger("weft.ring.events", 600);

    @ParameterizedTest
    @CsvSource({
        "FIBERS, 1, 1", "FIBERS, 2, 3", "FIBERS, 64, 3",
        "PARKING_THREADS, 1, 3", "PARKING_THREADS, 2, 1", "PARKING_THREADS, 64, 3",
        "POLLING_THREADS, 5, 1", "POLLING_THREADS, 64, 3", "AGENTS, 2, 3"
    })
    void aDiamondIntoAPoolSeesEveryEventOnceAndInOrder(Driver driver, int capacity, int producers) throws Exception {
        AtomicIntegerArray worked = new AtomicIntegerArray(producers * EVENTS);
        long[] expected = new long[producers];
        RingBuilder<Cell> builder =
                producers == 1 ? builder(capacity, driver).singleProducer() : builder(capacity, driver);
        Stage left = builder.handle("left", (cell, sequence) -> cell.left = cell.value + 1);
        Stage right = builder.handle("right", (cell, sequence) -> cell.right = cell.value + 2);
        EventHandler<Cell> worker = (cell, sequence) -> {
            check(cell.left == cell.value + 1 && cell.right == cell.value + 2, "both branches came first");
            worked.incrementAndGet((int) cell.value);
        };
        Stage pool = builder.pool("pool", Collections.nCopies(3, worker)).after(left, right);
        builder.handle("last", (cell, sequence) -> {
                    check(worked.get((int) cell.value) == 1, "one worker came first");
                    check(cell.value % EVENTS == expected[(int) (cell.value / EVENTS)]++, "in its producer's order");
                })
                .after(pool);
        Ring<Cell> ring = start(builder);
        List<Fiber<?>> strands = new ArrayList<>();
        for (StrandKind kind : List.of(StrandKind.values()).subList(0, producers)) {
            long first = (long) strands.size() * EVENTS;
            strands.add(kind.start(scheduler, () -> {
                publish(ring, first, first + EVENTS);
                return null;
            }));
        }
        RingConsumer restless = pool.consumers().get(0);
        for (int round = 0; round < EVENTS / 60; round++) {
            stop(restless);
            resume(restless);
        }
        for (Fiber<?> strand : strands) {
            strand.join();
        }
        eventually().until(() -> ring.backlog() == 0); // a shutdown would wake a consumer that had been missed
        drain(ring);
        assertThat(expected).containsOnly(EVENTS);
        assertThat(scheduler.pinCount()).isZero();
    }

    private static void check(boolean holds, String what) {
        if (!holds) {
            throw new AssertionError(what);
        }
    }

    @ParameterizedTest
    @CsvSource({"FIBERS, true", "FIBERS, false", "PARKING_THREADS, true", "PARKING_THREADS, false", "AGENTS, true"})
    void anEventThatComesAsTheConsumerGoesIdleWakesIt(Driver driver, boolean single) throws Exception {
        RingBuilder<Cell> builder = single ? builder(2, driver).singleProducer() : builder(2, driver);
        Stage stage = builder.handle("a", (cell, sequence) -> {});
        Ring<Cell> ring = start(builder);
        for (long sequence = 0; sequence < 2L * EVENTS; sequence++) {
            ring.publish(SET, 1L);
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            for (int attempt = 0; stage.sequence() < sequence; attempt++) {
                check(attempt < 1_000 || System.nanoTime() < deadline, "the consumer was woken");
                Spin.pause(attempt);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"FIBERS, 1", "PARKING_THREADS, 1", "FIBERS, 2", "POLLING_THREADS, 2"})
    void aShutdownHandlesExactlyThePublicationsThatReturned(Driver driver, int producers) throws Exception {
        for (int round = 0; round < EVENTS / 60; round++) {
            AtomicLong handled = new AtomicLong();
            RingBuilder<Cell> builder = producers == 1 ? builder(64, driver).singleProducer() : builder(64, driver);
            builder.handle("a", (cell, sequence) -> handled.incrementAndGet());
            Ring<Cell> ring = builder.start();
            List<Fiber<Long>> strands = Stream.generate(
                            () -> StrandKind.THREAD.start(scheduler, () -> publishUntilClosed(ring)))
                    .limit(producers)
                    .toList();
            for (int attempt = 0; handled.get() == 0; attempt++) {
                Spin.pause(attempt);
            }
            drain(ring);
            long published = 0;
            for (Fiber<Long> strand : strands) {
                published += strand.get();
            }
            assertThat(handled).hasValue(published);
        }
    }

    private static long publishUntilClosed(Ring<Cell> ring) throws InterruptedException {
        for (long published = 0; ; published++) {
            try {
                ring.publish(SET, 1L);
            } catch (RingClosedException closed) {
                return published;
            }
        }
    }

    static Stream<Supplier<IdleStrategy>> strategies() {
        return Stream.of(
                IdleStrategy::parking,
                IdleStrategy::yielding,
                IdleStrategy::backoff,
                IdleStrategy::busySpin,
                IdleStrategy::noOp,
                () -> IdleStrategy.sleepingNanos(1_000),
                () -> IdleStrategy.sleepingMillis(1),
                () -> Thread::onSpinWait);
    }

    @ParameterizedTest
    @MethodSource("strategies")
    void everyStrategyServesAThreadBesideAFiber(Supplier<IdleStrategy> idle) throws Exception {
        long[] sum = {0};
        RingBuilder<Cell> builder = builder(64);
        Stage first = builder.handle("thread", (cell, sequence) -> {
                    check(Thread.currentThread().getName().equals("ours"), "on the factory's thread");
                    cell.left = cell.value;
                })
                .onThreads(body -> new Thread(body, "ours"), idle);
        builder.handle("fiber", (cell, sequence) -> {
                    check(Strand.current().isFiber(), "on a fiber");
                    sum[0] += cell.left;
                })
                .after(first);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 200);
        drain(ring);
        assertThat(sum[0]).isEqualTo(199 * 100);
    }

    @Test
    void producersAreGatedOnTheEndsOfChainsOnly() {
        RingBuilder<Cell> builder = builder(2);
        Stage head = builder.handle("head", new Recorder());
        Stage tail = builder.handle("tail", new Recorder()).after(head);
        Stage alone = builder.pool("alone", List.of(new Recorder()));
        assertThat(builder.gates()).containsExactly(tail.progress, alone.progress);
    }
}
