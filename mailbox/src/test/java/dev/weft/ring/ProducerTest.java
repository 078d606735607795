package dev.weft.ring;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.weft.agent.AgentInvoker;
import dev.weft.fiber.Fiber;
import dev.weft.fiber.Strand;
import dev.weft.testing.StrandKind;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ProducerTest extends RingFixture {
    private final Recorder recorder = new Recorder();
    private RingConsumer consumer;

    /** A ring whose consumer is stopped, so that nothing makes room. */
    private Ring<Cell> stalled(int capacity) throws InterruptedException {
        RingBuilder<Cell> builder = builder(capacity);
        Stage stage = builder.handle("a", recorder);
        Ring<Cell> ring = start(builder);
        consumer = only(stage);
        stop(consumer);
        return ring;
    }

    private Fiber<?> publishOn(StrandKind kind, Ring<Cell> ring, List<Long> values) {
        return kind.start(scheduler, () -> {
            ring.publishAll(SET, values);
            return null;
        });
    }

    @Test
    void claimsOneOrABatchUpToTheExactCapacity() throws Exception {
        Ring<Cell> ring = stalled(5);
        assertThat(ring.capacity()).isEqualTo(5);
        assertThat(ring.claim()).isZero();
        assertThat(ring.claim(2)).isEqualTo(2);
        assertThat(ring.tryClaim(3)).isEqualTo(Ring.FULL);
        assertThat(ring.tryClaim()).isEqualTo(3);
        assertThat(ring.tryPublish(SET, 4L)).isTrue();
        assertThat(ring.tryPublish(SET, 5L)).isFalse();
        assertThat(ring.tryClaim()).isEqualTo(Ring.FULL);
        assertThat(ring.backlog()).isEqualTo(5);
        for (long sequence = 0; sequence < 4; sequence++) {
            ring.get(sequence).value = sequence;
        }
        ring.publish(3);
        ring.publish(0, 2);
        ring.publishAll(SET, List.of());
        consumer.resume();
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 5));
    }

    @ParameterizedTest
    @EnumSource
    void waitingProducersAreServedInOrder(StrandKind kind) throws Exception {
        Ring<Cell> ring = stalled(2);
        publish(ring, 0, 2);
        List<Fiber<?>> producers = new ArrayList<>();
        for (List<Long> values : List.of(range(2, 4), range(4, 5), range(5, 7), range(7, 8))) {
            producers.add(publishOn(kind, ring, values));
            assertThat(schedulers.awaitWaiting(producers.get(producers.size() - 1)))
                    .isEqualTo("room in ring \"test\"");
        }
        consumer.resume();
        for (Fiber<?> producer : producers) {
            producer.join();
        }
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 8));
        assertThat(scheduler.pinCount()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptedProducerClaimsNothingAndTheNextMovesUp(StrandKind kind) throws Exception {
        Ring<Cell> ring = stalled(2);
        publish(ring, 0, 1);
        Fiber<?> large = publishOn(kind, ring, List.of(-1L, -1L));
        schedulers.awaitWaiting(large);
        ring.tryPublish(SET, 1L);
        Fiber<?> small = publishOn(kind, ring, List.of(2L));
        schedulers.awaitWaiting(small);
        large.interrupt();
        assertThatThrownBy(large::join).hasCauseInstanceOf(InterruptedException.class);
        consumer.resume();
        small.join();
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 3));
    }

    @Test
    void triesABatchWholeOrNotAtAll() throws Exception {
        Ring<Cell> ring = stalled(3);
        assertThat(ring.tryPublishAll(SET, range(0, 2))).isTrue();
        assertThat(ring.tryPublishAll(SET, List.of(-1L, -1L))).isFalse();
        assertThat(ring.tryPublishAll(SET, range(2, 3))).isTrue();
        assertThat(ring.tryPublishAll(SET, List.of())).isTrue();
        consumer.resume();
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 3));
    }

    @Test
    void aLargeClaimThatWasWokenInVainIsNotOvertakenAgain() throws Exception {
        RingBuilder<Cell> builder = builder(2).asAgents();
        builder.handle("a", recorder).maxBatch(1);
        Ring<Cell> ring = builder.start();
        AgentInvoker oneEvent = new AgentInvoker(ring.agents().get(0));
        publish(ring, 0, 2);
        Fiber<?> large = publishOn(StrandKind.FIBER, ring, range(2, 4));
        schedulers.awaitWaiting(large);

        oneEvent.invoke();
        schedulers.awaitWaiting(large);

        assertThat(ring.backlog()).isOne();
        assertThat(ring.tryPublish(SET, -1L)).isFalse();
        Fiber<?> small = publishOn(StrandKind.FIBER, ring, range(4, 5));
        schedulers.awaitWaiting(small);
        eventually().until(() -> oneEvent.invoke() == 0 && recorder.values.size() == 5);
        assertThat(recorder.values).isEqualTo(range(0, 5));
        small.join();
        assertThat(ring.tryPublish(SET, 5L)).isTrue();
    }

    @Test
    void aTranslatorMayWait() throws Exception {
        RingBuilder<Cell> builder = builder(1);
        builder.handle("a", recorder);
        Ring<Cell> ring = start(builder);
        EventTranslator<Cell, Long> slow = (cell, value) -> {
            Strand.park(Duration.ofMillis(1));
            cell.value = value;
        };
        StrandKind.FIBER
                .start(scheduler, () -> {
                    ring.tryPublish(slow, 0L);
                    ring.publish(slow, 1L);
                    ring.publishAll(slow, List.of(2L));
                    return null;
                })
                .join();
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 3));
        assertThat(scheduler.pinCount()).isZero();
    }

    @Test
    void aConsumerMayPublishToItsOwnRingButNotWaitForIt() throws Exception {
        AtomicReference<Ring<Cell>> own = new AtomicReference<>();
        RingBuilder<Cell> builder = builder(2);
        builder.handle("a", (cell, sequence) -> {
            recorder.onEvent(cell, sequence);
            if (sequence == 0) {
                publish(own.get(), 1, 3);
            }
        });
        own.set(start(builder));
        publish(own.get(), 0, 1);
        eventually().until(() -> recorder.values.size() == 2);
        assertThat(takeErrors())
                .singleElement()
                .satisfies(reported -> assertThat(reported.error()).hasMessageContaining("cannot wait for room"));
    }

    @ParameterizedTest
    @EnumSource(names = {"PARKING_THREADS", "POLLING_THREADS", "AGENTS"})
    void neitherSideAllocatesForAnEvent(Driver driver) throws Exception {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        int events = 50_000;
        long[] consumerBytes = new long[2];
        RingBuilder<Cell> builder = builder(512, driver);
        Stage first = builder.handle("a", (cell, sequence) -> {});
        EventHandler<Cell> weigh = (cell, sequence) -> {
            if ((sequence + 1) % events == 0) {
                consumerBytes[(int) (sequence / events)] = threads.getCurrentThreadAllocatedBytes();
            }
        };
        builder.pool("b", List.of(weigh)).after(first);
        Ring<Cell> ring = start(builder);
        long[] producerBytes = new long[2];
        for (int round = 0; round < 2; round++) {
            for (int i = 0; i < events; i++) {
                ring.publish(SET, 1L);
            }
            producerBytes[round] = threads.getCurrentThreadAllocatedBytes();
        }
        drain(ring);
        assertThat(producerBytes[1] - producerBytes[0]).isLessThan(events);
        assertThat(consumerBytes[1] - consumerBytes[0]).isLessThan(events);
    }
}
