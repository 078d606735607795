package dev.weft.bench.weft;

import dev.weft.actor.ActorRef;
import dev.weft.actor.ActorSystem;
import dev.weft.actor.BasicActor;
import dev.weft.bench.work.Results;
import dev.weft.bench.work.Savina;
import dev.weft.bench.work.Savina.Word;
import dev.weft.bench.work.Trial;

/** {@link Savina.Counting} on Weft. */
final class Counting implements Trial.Rounds {
    private final Savina.Counting work;
    private final Results results = new Results();
    private final ActorRef<Word> counter;
    private final ActorRef<Object> producer;

    Counting(Savina.Counting work, ActorSystem system) {
        this.work = work;
        counter = system.spawn(new Counter());
        producer = system.spawn(new Producer());
    }

    @Override
    public long round() throws Exception {
        producer.send(Word.START);
        return results.next();
    }

    private final class Producer extends BasicActor<Object, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                if (receive() instanceof Long count) {
                    results.report(count);
                } else {
                    produce();
                }
            }
        }

        private void produce() {
            for (int i = 0; i < work.increments(); i++) {
                counter.send(Word.INCREMENT);
            }
            counter.send(Word.REPORT);
        }
    }

    private final class Counter extends BasicActor<Word, Void> {
        @Override
        protected Void doRun() throws InterruptedException {
            while (true) {
                long count = count();
                producer.send(count);
            }
        }

        private long count() throws InterruptedException {
            long count = 0;
            while (receive() == Word.INCREMENT) {
                count++;
            }
            return count;
        }
    }
}
