package dev.weft.ring;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.fiber.internal.Latch;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkerPoolTest extends RingFixture {
    private final Latch gate = new Latch("the gate");

    @ParameterizedTest
    @EnumSource
    void aWorkerStoppedWhileItWaitsCostsNoEvent(Driver driver) throws Exception {
        List<Recorder> workers = Stream.generate(Recorder::new).limit(4).toList();
        RingBuilder<Cell> builder = builder(4, driver);
        Stage pool = builder.pool("pool", workers);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 20);
        eventually().until(() -> pool.sequence() == 19);
        stop(pool.consumers().get(0));
        publish(ring, 20, 100);
        drain(ring);
        assertThat(workers.stream().flatMap(worker -> worker.values.stream()).sorted())
                .containsExactlyElementsOf(range(0, 100));
        assertThat(workers.get(0).values).allMatch(value -> value < 20);
        assertThat(pool.consumers()).map(RingConsumer::name).containsExactly("pool#0", "pool#1", "pool#2", "pool#3");
    }

    @ParameterizedTest
    @EnumSource
    void aWorkerStoppedAfterItTookAnEventHandlesIt(Driver driver) throws Exception {
        Recorder worker = new Recorder() {
            @Override
            public void onBatchStart(int size) throws Exception {
                gate.await();
                super.onBatchStart(size);
            }
        };
        RingBuilder<Cell> builder = builder(4, driver);
        Stage pool = builder.pool("pool", List.of(worker));
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 2);
        awaitWaiting(1, "the gate");
        only(pool).halt();
        assertThat(only(pool).state()).isEqualTo(RingConsumer.State.HALTING);
        gate.open();
        assertThat(only(pool).awaitStop(PATIENCE)).isTrue();
        resume(only(pool));
        drain(ring);
        assertThat(String.join(" ", worker.calls)).isEqualTo("start [1 0 ] stop start [1 1 ] stop");
    }

    @ParameterizedTest
    @EnumSource
    void aSlowWorkerHoldsBackLaterStagesButNotItsFellows(Driver driver) throws Exception {
        List<Long> done = new CopyOnWriteArrayList<>();
        EventHandler<Cell> worker = (cell, sequence) -> {
            if (sequence == 1) {
                gate.await();
            }
            done.add(cell.value);
        };
        Recorder next = new Recorder();
        RingBuilder<Cell> builder = builder(4, driver);
        Stage pool = builder.pool("pool", List.of(worker, worker));
        Stage last = builder.handle("next", next).after(pool);
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 5);
        eventually().until(() -> done.size() == 4);
        assertThat(pool.sequence()).isZero();
        assertThat(last.sequence()).isZero();
        assertThat(ring.tryPublish(SET, 5L)).isFalse();
        gate.open();
        drain(ring);
        assertThat(next.values).isEqualTo(range(0, 5));
    }

    @Test
    void oneBatchWakesAsManyWorkersAsItHasEvents() throws Exception {
        RingBuilder<Cell> builder = builder(8).singleProducer();
        builder.pool("pool", Collections.<EventHandler<Cell>>nCopies(8, (cell, sequence) -> gate.await()));
        Ring<Cell> ring = start(builder);
        awaitWaiting(8, "an event");
        ring.publishAll(SET, range(0, 5));
        awaitWaiting(5, "the gate");
        awaitWaiting(3, "an event");
        gate.open();
        drain(ring);
    }

    @Test
    void manyFibersWaitInTheirHandlersOnTwoCarriers() throws Exception {
        RingBuilder<Cell> builder = builder(300);
        builder.pool("pool", Collections.<EventHandler<Cell>>nCopies(300, (cell, sequence) -> gate.await()));
        Ring<Cell> ring = start(builder);
        publish(ring, 0, 300);
        awaitWaiting(300, "the gate");
        gate.open();
        drain(ring);
        assertThat(scheduler.pinCount()).isZero();
    }
}
