package dev.weft.bench.loom;

import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;
import dev.weft.bench.work.Work;
import java.util.concurrent.BlockingQueue;

/** {@link Savina.Counting} on virtual threads. */
final class Counting implements Trial.Rounds {
    private final Savina.Counting work;
    private final Results results = new Results();
    private final BlockingQueue<Word> counter;
    private final BlockingQueue<Object> producer;

    Counting(Savina.Counting work, Queues queues) {
        this.work = work;
        counter = queues.create(Work.FanIn.CAPACITY);
        producer = queues.create(1);
        Body.start(() -> {
            while (true) {
                producer.put(count());
            }
        });
        Body.start(() -> {
            while (true) {
                if (producer.take() instanceof Long count) {
                    results.report(count);
                } else {
                    produce();
                }
            }
        });
    }

    @Override
    public long round() throws Exception {
        producer.put(Word.START);
        return results.next();
    }

    private void produce() throws InterruptedException {
        for (int i = 0; i < work.increments(); i++) {
            counter.put(Word.INCREMENT);
        }
        counter.put(Word.REPORT);
    }

    private long count() throws InterruptedException {
        long count = 0;
        while (counter.take() == Word.INCREMENT) {
            count++;
        }
        return count;
    }
}
