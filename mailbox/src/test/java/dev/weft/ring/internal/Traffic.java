package dev.weft.ring.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Threads that pass numbered events through plain slots, which only the sequencer keeps in order. */
final class Traffic {
    private static final int EVENTS_PER_PRODUCER = 1_000;

    private record Event(int producer, int number) {}

    private final Sequencer ring;
    private final int producers;
    private final Event[] slots;

    Traffic(Sequencer ring, int producers) {
        this.ring = ring;
        this.producers = producers;
        this.slots = new Event[ring.bufferSize()];
    }

    /** Fails unless a consumer on each gate sees every producer's events once and in order. */
    void deliversEverythingTo(Sequence... gates) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            CompletionService<Void> tasks = new ExecutorCompletionService<>(threads);
            for (Sequence gate : gates) {
                tasks.submit(() -> consume(gate));
            }
            for (int i = 0; i < producers; i++) {
                int producer = i;
                tasks.submit(() -> produce(producer));
            }
            for (int i = 0; i < gates.length + producers; i++) {
                tasks.take().get();
            }
        } finally {
            threads.shutdownNow();
        }
        assertThat(ring.claimed()).isEqualTo((long) producers * EVENTS_PER_PRODUCER - 1);
        assertThat(ring.remainingCapacity()).isEqualTo(ring.capacity());
    }

    private Void produce(int producer) throws InterruptedException {
        int number = 0;
        while (number < EVENTS_PER_PRODUCER) {
            int count = Math.min(1 + number % ring.capacity(), EVENTS_PER_PRODUCER - number);
            long last = ring.tryClaim(count);
            if (last == Sequencer.FULL) {
                letOthersRun();
                continue;
            }
            long first = last - count + 1;
            for (long sequence = first; sequence <= last; sequence++) {
                slots[ring.indexOf(sequence)] = new Event(producer, number++);
            }
            ring.publish(first, last);
        }
        return null;
    }

    private Void consume(Sequence gate) throws InterruptedException {
        int[] expected = new int[producers];
        long next = 0;
        while (next < (long) producers * EVENTS_PER_PRODUCER) {
            long last = ring.highestPublished(next, ring.claimed());
            for (; next <= last; next++) {
                Event event = slots[ring.indexOf(next)];
                assertThat(event.number()).isEqualTo(expected[event.producer()]++);
            }
            gate.setRelease(last);
            letOthersRun();
        }
        assertThat(expected).containsOnly(EVENTS_PER_PRODUCER);
        return null;
    }

    @SuppressWarnings("ThreadPriorityCheck") // a sequencer cannot wait, and there may be more threads than cores
    private static void letOthersRun() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Thread.yield();
    }
}
