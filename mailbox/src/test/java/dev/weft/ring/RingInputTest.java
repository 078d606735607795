package dev.weft.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.agent.IdleStrategy;
import dev.weft.fiber.Fiber;
import dev.weft.testing.StrandKind;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input fails at once, names the cause, and leaves the ring working. */
class RingInputTest extends RingFixture {
    private final Recorder recorder = new Recorder();
    private final RingBuilder<Cell> builder = builder(4);
    private final Stage stage = builder.handle("a", recorder);

    private static void refused(ThrowingCallable call, String... words) {
        assertThatIllegalArgumentException().isThrownBy(call).withMessageContainingAll(words);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, (1 << 30) + 1})
    void aCapacityOutOfRange(int capacity) {
        refused(() -> Ring.builder("r", capacity, Cell::new), "capacity", "but is " + capacity);
    }

    @Test
    void aBatchThatCouldNeverFit() {
        refused(() -> stage.maxBatch(5), "stage \"a\"", "capacity of 4", "but is 5");
        refused(() -> stage.maxBatch(0), "but is 0");
        Ring<Cell> ring = start(builder);
        refused(() -> ring.claim(5), "capacity of 4", "but is 5");
        refused(() -> ring.tryClaim(0), "but is 0");
        refused(() -> ring.publishAll(SET, range(0, 5)), "but is 5");
        refused(() -> ring.tryPublishAll(SET, range(0, 5)), "but is 5");
        assertThat(ring.backlog()).isZero();
    }

    @Test
    void aNullMessage() throws Exception {
        Ring<Cell> ring = start(builder);
        for (ThrowingCallable call : List.<ThrowingCallable>of(
                () -> ring.publish(SET, null),
                () -> ring.tryPublish(SET, null),
                () -> ring.tryPublishAll(SET, Arrays.asList(1L, null)),
                () -> ring.publishAll(SET, Arrays.asList(1L, null)))) {
            assertThatNullPointerException().isThrownBy(call).withMessage("A message to " + ring + " must not be null");
        }
        assertThatNullPointerException()
                .isThrownBy(() -> ring.publish(null, 1L))
                .withMessage("translator");
        assertThat(ring.tryClaim()).as("nothing was claimed").isZero();
        ring.get(0).value = 0;
        ring.publish(0);
        publish(ring, 1, 9);
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 9));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSequenceThatIsNotTheCallersToPublish(boolean single) throws Exception {
        Ring<Cell> ring = start(single ? builder.singleProducer() : builder);
        publish(ring, 0, 6);
        ring.get(ring.claim()).value = 6;
        refused(() -> ring.publish(7), "Sequence 7", "last claim is 6");
        refused(() -> ring.publish(1), "Sequence 1");
        refused(() -> ring.publish(5, 6), "from 5 to 6");
        refused(() -> ring.publish(6, 7), "from 6 to 7");
        refused(() -> ring.publish(6, 5), "from 6 to 5");
        refused(() -> ring.publish(Ring.FULL), "was full");
        refused(() -> ring.get(Ring.FULL), "was full");
        ring.publish(6);
        drain(ring);
        assertThat(recorder.values).isEqualTo(range(0, 7));
    }

    @ParameterizedTest
    @EnumSource(names = {"FIBERS", "POLLING_THREADS"})
    void aSingleProducerThatPublishesOutOfTurn(Driver driver) throws Exception {
        Ring<Cell> ring = start(driver.apply(builder.singleProducer()));
        ring.claim(3);
        refused(() -> ring.publish(1), "Sequence 1", "order of its claims");
        refused(() -> ring.publish(1, 2), "from 1 to 2", "order of its claims");
        for (ThrowingCallable call : List.<ThrowingCallable>of(
                () -> ring.publish(SET, 3L), () -> ring.tryPublish(SET, 3L), () -> ring.publishAll(SET, range(3, 4)))) {
            assertThatIllegalStateException().isThrownBy(call).withMessageContaining("earlier claims first");
        }
        for (long sequence = 0; sequence < 3; sequence++) {
            ring.get(sequence).value = sequence;
            ring.publish(sequence);
        }
        refused(() -> ring.publish(2), "Sequence 2 is not claimed");
        refused(() -> ring.publish(3), "Sequence 3 is not claimed");
        drain(ring);
        assertThatThrownBy(ring::claim).isInstanceOf(RingClosedException.class);
        assertThat(recorder.values).isEqualTo(range(0, 3));
    }

    @Test
    void aSingleProducerThatWaitsForItselfOrHasARival() throws Exception {
        Ring<Cell> ring = start(builder.singleProducer());
        stop(only(stage));
        long last = ring.claim(4);
        assertThatIllegalStateException().isThrownBy(ring::claim).withMessageContaining("own claims");
        ring.publish(0, last);
        Fiber<Long> waiting = StrandKind.FIBER.start(scheduler, () -> ring.claim());
        schedulers.awaitWaiting(waiting);
        assertThatIllegalStateException().isThrownBy(ring::claim).withMessageContaining("single producer");
        only(stage).resume();
        assertThat(waiting.get()).isEqualTo(4);
    }

    @Test
    void aChangeAfterTheStart() {
        assertThatIllegalStateException()
                .isThrownBy(stage::consumers)
                .withMessageContaining("until the ring is started");
        start(builder);
        for (ThrowingCallable change : List.<ThrowingCallable>of(
                () -> builder.handle("b", recorder),
                () -> builder.pool("b", List.of(recorder)),
                () -> builder.onThreads(Thread::new),
                () -> builder.onError(DutyCycle::log),
                () -> builder.scheduler(scheduler),
                builder::singleProducer,
                builder::asAgents,
                stage::asAgents,
                builder::start,
                stage::after,
                () -> stage.maxBatch(1),
                () -> stage.timeout(PATIENCE),
                () -> stage.onThreads(Thread::new, IdleStrategy::parking))) {
            assertThatIllegalStateException().isThrownBy(change).withMessageContaining("ring \"test\" has started");
        }
    }

    @Test
    void aGraphThatMakesNoSense() {
        Stage pool = builder.pool("b", List.of(recorder));
        refused(() -> stage.after(stage), "before it");
        refused(() -> stage.after(pool), "not stage \"b\"");
        refused(() -> pool.after(builder(4).handle("elsewhere", recorder)), "not stage \"elsewhere\"");
        refused(() -> builder.handle("a", recorder), "already", "\"a\"");
        refused(() -> builder.pool("c", List.of()), "at least one worker");
        refused(() -> pool.maxBatch(2), "one event at a time");
        refused(() -> stage.timeout(Duration.ZERO), "positive");
        assertThatIllegalStateException().isThrownBy(builder(4)::start).withMessageContaining("no stage");
    }

    @Test
    void suppliersThatShareOrGiveNothing() {
        Cell shared = new Cell();
        RingBuilder<Cell> same = Ring.builder("r", 2, () -> shared);
        same.handle("a", recorder);
        refused(same::start, "same object");

        RingBuilder<Cell> none = Ring.builder("r", 2, () -> null);
        none.handle("a", recorder);
        assertThatNullPointerException().isThrownBy(none::start).withMessageContaining("event factory");

        IdleStrategy parking = IdleStrategy.parking();
        builder.onThreads(Thread::new, () -> parking).handle("b", recorder);
        refused(builder::start, "one strand", "stage \"a\"", "stage \"b\"");
        assertThat(recorder.calls).isEmpty();
    }
}
