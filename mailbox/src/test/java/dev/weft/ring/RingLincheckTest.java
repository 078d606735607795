package dev.weft.ring;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.weft.fiber.internal.ManualEngine;
import dev.weft.fiber.internal.ManualTask;
import dev.weft.fiber.internal.Task;
import dev.weft.ring.RingClosedException.Reason;
import dev.weft.ring.internal.Sequence;
import dev.weft.ring.internal.Sequencer;
import dev.weft.testing.Races;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The ring's protocols, on its own parts, driven by the model checker's threads. A lost wake-up shows as a hang. */
@Timeout(600)
class RingLincheckTest {
    private final ManualEngine engine = new ManualEngine();

    @Test
    void aSingleProducerNeverLapsItsConsumerOrShowsAnUnfilledSlot() {
        Races.explore(() -> {
            Sequence gate = new Sequence();
            Sequencer ring = Sequencer.singleProducer(2, gate);
            long[] slots = {-1, -1};
            Runnable produce = () -> {
                offer(ring, slots, 1);
                offer(ring, slots, 2);
                offer(ring, slots, 1);
            };
            Races.race(produce, () -> {
                consume(ring, slots, gate);
                consume(ring, slots, gate);
            });
            consume(ring, slots, gate);
            assertEquals(ring.claimed(), gate.get());
        });
    }

    private static void offer(Sequencer ring, long[] slots, int count) {
        long last = ring.tryClaim(count);
        if (last != Sequencer.FULL) {
            for (long sequence = last - count + 1; sequence <= last; sequence++) {
                slots[ring.indexOf(sequence)] = sequence;
            }
            ring.publish(last - count + 1, last);
        }
    }

    private static void consume(Sequencer ring, long[] slots, Sequence gate) {
        long first = gate.getPlain() + 1;
        long last = ring.highestPublished(first, first + 1);
        for (long sequence = first; sequence <= last; sequence++) {
            assertEquals(sequence, slots[ring.indexOf(sequence)]);
        }
        gate.setRelease(last);
    }

    @Test
    void eachEventGoesToOneWorkerAndProgressPassesAllThatAreFinishedAndNoOther() {
        Races.explore(() -> {
            Sequence progress = new Sequence();
            Share share = new WorkerShare(progress, 2);
            AtomicIntegerArray handled = new AtomicIntegerArray(2);
            Runnable worker = () -> {
                long taken;
                do {
                    taken = share.take(share.next(), 1);
                } while (taken == Share.LOST);
                assertTrue(progress.get() < taken);
                handled.incrementAndGet((int) taken);
                share.finish(taken);
            };
            Races.race(worker, worker);
            assertEquals(1, handled.get(0));
            assertEquals(1, handled.get(1));
            assertEquals(1, progress.get());
        });
    }

    @Test
    void aConsumerThatFindsNothingIsWokenForTheEvent() {
        Races.explore(() -> {
            OneStage stage = new OneStage();
            boolean[] woken = {false};
            int[] work = {0};
            Run run = stage.runWokenBy(() -> woken[0] = true);
            Races.race(stage::publish, () -> work[0] = assertDoesNotThrow(run::step));
            assertTrue(work[0] == 1 || woken[0]);
        });
    }

    @Test
    void aProducerThatParksMissesNoRoom() {
        Races.explore(() -> {
            OneStage stage = new OneStage();
            stage.publish();
            Runnable produce = () -> {
                try {
                    assertEquals(1, stage.station.producers().claim(Task.current(), 1));
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            };
            Races.race(() -> stage.station.finish(0), () -> ManualTask.runAsStrandOf(engine, produce));
        });
    }

    @Test
    void aPublicationThatRacesTheClosingIsEitherRefusedOrWithinTheEnd() {
        Races.explore(() -> {
            OneStage stage = new OneStage();
            boolean[] accepted = {true};
            Runnable produce = () -> {
                try {
                    stage.publish();
                } catch (RingClosedException refused) {
                    accepted[0] = false;
                }
            };
            Races.race(produce, () -> stage.graph.closure.close(Reason.SHUT_DOWN, "closed", null));
            assertEquals(accepted[0], stage.station.hasEvent());
        });
    }

    @Test
    void aRingThatIsClosingNeverLooksDrainedOfAnEventThatItAdmits() {
        Races.explore(() -> {
            OneStage stage = new OneStage();
            Graph graph = stage.graph;
            boolean[] drained = {false};
            Races.race(
                    () -> graph.closure.close(Reason.SHUT_DOWN, "closed", null),
                    () -> drained[0] = graph.closure.isClosed() && graph.backlog() == 0,
                    stage.sequencer::tryClaim);
            assertTrue(!drained[0] || graph.closure.end() < 0);
        });
    }

    /**
     * A ring of one slot, with no consumer of its own. One from the builder, with a driver, takes ten times as long to
     * check and seems to hang: Lincheck instruments each class and follows each step that it takes to set that up.
     */
    private final class OneStage {
        final Sequence progress = new Sequence();
        final Sequencer sequencer = Sequencer.multiProducer(1, progress);
        final Graph graph = new Graph("", engine, sequencer, new Sequence[] {progress});
        final Slots<Object> slots = new Slots<>("", 1, Object::new);
        final Station station = new Station(
                new Barrier(sequencer, graph.closure),
                new Share.Whole(progress),
                new Sleepers(),
                List.of(),
                graph.producers,
                1,
                Task.NEVER);
        final Ring<Object> ring = new Ring<>(sequencer, slots, graph, new Sleepers[] {station.sleepers()});

        OneStage() {
            engine.reset();
        }

        void publish() {
            ring.publish(ring.tryClaim());
        }

        /** A step asks nothing of its consumer, in a ring of one slot. */
        Run runWokenBy(Waker waker) {
            Rest rest = new Rest(false, station.sleepers(), engine, Assertions::fail);
            rest.wakeBy(waker);
            EventHandler<Object> handler = (event, sequence) -> {};
            DutyCycle<Object> cycle = new DutyCycle<>(null, station, rest, engine, slots, handler, DutyCycle::log);
            return new Run(graph, null, station, cycle, rest);
        }
    }
}
