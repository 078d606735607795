package dev.weft.ring;

import static dev.weft.testing.Schedulers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.weft.fiber.Strand;
import dev.weft.fiber.internal.Latch;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BatchConsumerTest extends RingFixture {
    private final Recorder recorder = new Recorder();

    @ParameterizedTest
    @EnumSource
    void bracketsItsBatchesAndItsRunAndKeepsToTheLimit(Driver driver) throws Exception {
        RingBuilder<Cell> builder = builder(8, driver).singleProducer();
        Stage stage = builder.handle("a", recorder).maxBatch(3);
        Ring<Cell> ring = start(builder);
        ring.publishAll(SET, range(0, 5));
        drain(ring);
        assertThat(recorder.calls).containsExactly("start", "[3", "0", "1", "2", "]", "[2", "3", "4", "]", "stop");
        assertThat(stage.sequence()).isEqualTo(4);
        assertThat(only(stage).state()).isEqualTo(RingConsumer.State.STOPPED);
    }

    @Test
    void aBatchHasAtMost1024EventsByDefault() throws Exception {
        RingBuilder<Cell> builder = builder(1030).singleProducer();
        builder.handle("a", recorder);
        Ring<Cell> ring = start(builder);
        ring.publishAll(SET, range(0, 1030));
        drain(ring);
        assertThat(recorder.calls).filteredOn(call -> call.startsWith("[")).containsExactly("[1024", "[6");
    }

    @Test
    void handsABatchOnOnlyAfterItsEnd() throws Exception {
        Latch flushed = new Latch("the flush");
        RingBuilder<Cell> builder = builder(2).singleProducer();
        Stage journal = builder.handle("journal", new Recorder() {
            @Override
            public void onBatchEnd() throws InterruptedException {
                flushed.await();
            }
        });
        builder.handle("next", recorder).after(journal);
        Ring<Cell> ring = start(builder);
        ring.publishAll(SET, range(0, 2));
        awaitWaiting(1, "the flush");
        assertThat(journal.sequence()).isEqualTo(-1);
        assertThat(recorder.values).isEmpty();
        flushed.open();
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 2));
    }

    @ParameterizedTest
    @EnumSource
    void timesOutAgainAndAgainButNeverEarly(Driver driver) throws Exception {
        Duration quiet = Duration.ofMillis(5);
        List<Long> gaps = new CopyOnWriteArrayList<>();
        RingBuilder<Cell> builder = builder(4, driver);
        builder.handle("a", new EventHandler<>() {
                    private long last = scheduler.nanoTime();

                    @Override
                    public void onEvent(Cell cell, long sequence) {
                        last = scheduler.nanoTime();
                        gaps.clear();
                    }

                    @Override
                    public void onTimeout() {
                        long now = scheduler.nanoTime();
                        gaps.add(now - last);
                        last = now;
                    }
                })
                .timeout(quiet);
        Ring<Cell> ring = start(builder);
        eventually().until(() -> gaps.size() >= 2);
        publish(ring, 0, 1);
        eventually().until(() -> ring.backlog() == 0 && gaps.size() >= 3);
        drain(ring);
        assertThat(gaps).allMatch(gap -> gap >= quiet.toNanos());
    }

    @ParameterizedTest
    @EnumSource
    void haltedInMidBatchItResumesAtTheNextEvent(Driver driver) throws Exception {
        AtomicReference<RingConsumer> self = new AtomicReference<>();
        Recorder halting = new Recorder() {
            @Override
            public void onEvent(Cell cell, long sequence) throws Exception {
                super.onEvent(cell, sequence);
                if (sequence == 1) {
                    self.get().halt();
                }
            }
        };
        RingBuilder<Cell> builder = builder(4, driver).singleProducer();
        Stage stage = builder.handle("a", halting);
        Ring<Cell> ring = start(builder);
        self.set(only(stage));
        ring.publishAll(SET, range(0, 4));
        assertThat(only(stage).awaitStop(PATIENCE)).isTrue();
        assertThat(ring.backlog()).isEqualTo(2);
        assertThat(ring.isClosed()).isFalse();
        resume(only(stage));
        drain(ring);
        assertThat(String.join(" ", halting.calls)).isEqualTo("start [4 0 1 ] stop start [2 2 3 ] stop");
    }

    @ParameterizedTest
    @EnumSource
    void missesNothingHoweverOftenItIsHaltedAndResumed(Driver driver) throws Exception {
        RingBuilder<Cell> builder = builder(2, driver);
        Stage stage = builder.handle("a", recorder);
        Ring<Cell> ring = start(builder);
        for (int round = 0; round < 20; round++) {
            publish(ring, 3L * round, 3L * round + 3);
            stop(only(stage));
            resume(only(stage));
        }
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 60));
        assertThat(Collections.frequency(recorder.calls, "stop")).isEqualTo(21);
    }

    @Test
    void neverRunsTwiceAtOnceOrWaitsForItself() throws Exception {
        AtomicReference<RingConsumer> self = new AtomicReference<>();
        RingBuilder<Cell> builder = builder(2);
        Stage stage = builder.handle("a", (cell, sequence) -> self.get().awaitStop(PATIENCE));
        Ring<Cell> ring = start(builder);
        self.set(only(stage));
        assertThatIllegalStateException().isThrownBy(only(stage)::resume).withMessageContainingAll("\"a\"", "RUNNING");
        assertThat(only(stage).awaitStop(Duration.ZERO)).isFalse();
        publish(ring, 0, 1);
        drain(ring);
        assertThat(takeErrors())
                .singleElement()
                .satisfies(reported -> assertThat(reported.error()).hasMessageContaining("its own stop"));
    }

    @Test
    void onAFiberEveryCallbackMayWaitWithoutPinning() throws Exception {
        List<Boolean> onFiber = new CopyOnWriteArrayList<>();
        RingBuilder<Cell> builder = builder(1).onError((consumer, error, cell, sequence) -> Strand.sleep(1));
        builder.handle("a", new EventHandler<>() {
                    @Override
                    public void onEvent(Cell cell, long sequence) throws Exception {
                        nap();
                        throw new Exception("for the error handler");
                    }

                    @Override
                    public void onBatchStart(int size) throws InterruptedException {
                        nap();
                    }

                    @Override
                    public void onBatchEnd() throws InterruptedException {
                        nap();
                    }

                    @Override
                    public void onTimeout() throws InterruptedException {
                        nap();
                    }

                    @Override
                    public void onStart() throws InterruptedException {
                        nap();
                    }

                    @Override
                    public void onStop() throws InterruptedException {
                        nap();
                    }

                    private void nap() throws InterruptedException {
                        Strand.sleep(1);
                        onFiber.add(Strand.current().isFiber());
                    }
                })
                .timeout(Duration.ofMillis(1));
        Ring<Cell> ring = start(builder);
        eventually().until(() -> onFiber.size() >= 2);
        publish(ring, 0, 2);
        drain(ring);
        assertThat(onFiber).hasSizeGreaterThanOrEqualTo(9).containsOnly(true);
        assertThat(scheduler.pinCount()).isZero();
    }
}
