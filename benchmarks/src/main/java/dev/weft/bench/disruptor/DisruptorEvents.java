package dev.weft.bench.disruptor;

import com.lmax.disruptor.BlockingWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.YieldingWaitStrategy;
import com.lmax.disruptor.dsl.Disruptor;
import com.lmax.disruptor.dsl.ProducerType;
import dev.weft.bench.work.EventRounds;
import dev.weft.bench.work.Work;

/** {@link Work.Events} through a Disruptor. */
public final class DisruptorEvents extends EventRounds {
    private final RingBuffer<Event> ring;

    public DisruptorEvents(Work.Events work) {
        super(work);
        Disruptor<Event> disruptor = new Disruptor<>(
                Event::new,
                Work.Events.CAPACITY,
                THREADS,
                work.producers() == 1 ? ProducerType.SINGLE : ProducerType.MULTI,
                work.parks() ? new BlockingWaitStrategy() : new YieldingWaitStrategy());
        disruptor.handleEventsWith((event, sequence, endOfBatch) -> consume(event));
        ring = disruptor.start();
    }

    @Override
    protected void produce(int count) {
        RingBuffer<Event> into = ring;
        for (int i = 0; i < count; i++) {
            long sequence = into.next();
            into.get(sequence).value = i;
            into.publish(sequence);
        }
    }
}
