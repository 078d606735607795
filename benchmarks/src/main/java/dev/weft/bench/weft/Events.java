package dev.weft.bench.weft;

import dev.weft.agent.IdleStrategy;
import dev.weft.bench.work.EventRounds;
import dev.weft.bench.work.Work;
import dev.weft.ring.Ring;
import dev.weft.ring.RingBuilder;

/** {@link Work.Events} through a ring. */
final class Events extends EventRounds {
    private final Ring<Event> ring;

    Events(Work.Events work) {
        super(work);
        RingBuilder<Event> builder = Ring.builder("events", Work.Events.CAPACITY, Event::new)
                .onThreads(THREADS, work.parks() ? IdleStrategy::parking : IdleStrategy::yielding);
        if (work.producers() == 1) {
            builder.singleProducer();
        }
        builder.handle("sum", (event, sequence) -> consume(event));
        ring = builder.start();
    }

    @Override
    protected void produce(int count) throws InterruptedException {
        Ring<Event> into = ring;
        for (int i = 0; i < count; i++) {
            long sequence = into.claim();
            into.get(sequence).value = i;
            into.publish(sequence);
        }
    }
}
